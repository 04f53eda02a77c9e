title: Three groups, unevenly spaced
question: Find the lowest SSE of these nine numbers for k = 1 to 4, and choose k by the elbow.
note: >-
  A chord on the SSE itself (`--set chord=plain`) picks k = 2 here, as the first fall is so large.
method: elbow
k_max: 4
data: [1, 2, 4, 20, 21, 23, 50, 52, 53]
