title: A clear elbow in the plane
question: Find the lowest SSE of these eight points for k = 1 to 5, and choose k by the elbow.
method: elbow
k_max: 5
data:
  A: [1, 1]
  B: [2, 1]
  C: [3, 4]
  D: [11, 1]
  E: [13, 3]
  F: [5, 10]
  G: [7, 10]
  H: [6, 13]
