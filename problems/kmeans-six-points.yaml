title: Six points, with a tie
question: >-
  Find two clusters among these six points by k-means, starting from the centroids (2,
  1) and (2, 3). Then say which cluster (5, 4) belongs to.
method: kmeans
k: 2
data:
  - [1, 1]
  - [2, 1]
  - [2, 3]
  - [3, 2]
  - [4, 3]
  - [5, 5]
centroids:
  - [2, 1]
  - [2, 3]
query: [5, 4]
note: >-
  Printed solutions often put (3, 2) in the first cluster without a word. It is a tie,
  so either cluster is right in iteration 1.
