# One module: SVM, KNN and clustering, with the distances and scores that they use.
title: SVM, KNN and clustering
topics:
  svm: 3
  svm-gradient: 0.5
  knn: 3
  knn-regression: 1
  nearest-centroid: 1
  distance: 1
  kmeans: 3
  elbow: 0.5
  kmedoids: 2
  agglomerative: 3
  divisive: 0.5
  rand-index: 1
