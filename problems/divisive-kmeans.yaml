title: Bisecting k-means on nine numbers
question: >-
  Divide these numbers into three clusters. Each time, split the cluster of largest SSE
  by k-means, starting from its two farthest points.
method: divisive
k: 3
data: [1, 2, 4, 20, 21, 23, 50, 52, 53]
