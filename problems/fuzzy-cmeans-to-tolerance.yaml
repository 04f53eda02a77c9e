title: From centroids, until it settles
question: >-
  Cluster these five numbers by fuzzy c-means with m = 2, starting from the centroids 3 and 8. Stop
  when no membership changes by more than 0.05.
method: fuzzy-cmeans
data: [1, 2, 5, 9, 11]
centroids: [3, 8]
tolerance: 0.05
