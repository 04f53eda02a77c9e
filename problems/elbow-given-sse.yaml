title: Choosing k from a table of SSEs
question: k-means gave these SSEs for k = 1 to 7. Draw the curve, and choose k by its elbow.
method: elbow
sse: [920, 560, 270, 110, 88, 73, 62]
