title: Six people, two iterations
question: >-
  Six people have been measured for height and weight. Run two iterations of k-means
  with k = 2, taking the first two people as the centroids.
method: kmeans
k: 2
iterations: 2
columns: [Height, Weight]
data:
  - [185, 72]
  - [170, 56]
  - [168, 60]
  - [179, 68]
  - [182, 72]
  - [188, 77]
