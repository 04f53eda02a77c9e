title: "DBSCAN: two clusters and noise"
question: >-
  Run DBSCAN on these ten points with Euclidean distance, ε = 2 and MinPts = 3. Give the
  core, border and noise points, and show how each cluster grows.
method: dbscan
eps: 2
min_points: 3
data:
  A: [1, 2]
  B: [2, 1]
  C: [2, 3]
  D: [4, 3]
  E: [5, 4]
  F: [8, 7]
  G: [9, 6]
  H: [9, 8]
  I: [11, 8]
  J: [3, 8]
