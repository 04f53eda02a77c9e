title: Clusters scored against the true classes
question: >-
  Cluster these seven leaves by k-means, starting from A and G. Then score the clusters against the
  trees that the leaves really came from.
method: kmeans
k: 2
columns: [length, width, tree]
target: tree
data:
  A: [2, 1, birch]
  B: [3, 3, birch]
  C: [4, 2, birch]
  D: [4, 4, beech]
  E: [7, 4, beech]
  F: [8, 6, beech]
  G: [9, 5, beech]
centroids: [A, G]
