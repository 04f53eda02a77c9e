# Data from Manning, Raghavan and Schütze, Introduction to Information Retrieval, example 15.1.
title: SVM on three points
question: >-
  Find the hyperplane with the widest margin for these three points, and classify (3, 2).
method: svm
data: [[1, 1, -1], [2, 0, -1], [2, 3, 1]]
query: [3, 2]
