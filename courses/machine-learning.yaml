# A whole first course, of which svm-knn-clustering is one module.
title: Machine learning
topics:
  find-s: 1
  candidate-elimination: 1
  linear-regression: 2
  logistic-regression: 1
  local-regression: 0.5
  decision-tree: 3
  svm: 3
  svm-gradient: 0.5
  knn: 3
  knn-regression: 1
  nearest-centroid: 1
  distance: 1
  kmeans: 3
  agglomerative: 2
  divisive: 0.5
  perceptron: 2
  neural-network: 3
  bayes: 2
  naive-bayes: 3
  bayes-network: 1
  confusion: 2
  roc: 1
  error-interval: 1
  q-learning: 2
  value-iteration: 1
