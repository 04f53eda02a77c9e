title: Eight points, three clusters
question: >-
  Put the points A1 to C2 into three clusters by k-means, with Euclidean distance. Start
  with A1, B1 and C1 as the centroids, and give the final clusters.
method: kmeans
k: 3
data:
  A1: [2, 10]
  A2: [2, 5]
  A3: [8, 4]
  B1: [5, 8]
  B2: [7, 5]
  B3: [6, 4]
  C1: [1, 2]
  C2: [4, 9]
centroids: [A1, B1, C1]
note: >-
  The first centroid after iteration 3 is often printed as (3.6, 7.9). The mean of A1,
  B1 and C2 is (11/3, 9), or (3.67, 9).
