# Data from James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning, chapter 9.
title: SVM with four points on the margin
question: >-
  Find the hyperplane with the widest margin, and name every point that lies on the margin.
method: svm
data: [[3, 4, 1], [2, 2, 1], [4, 4, 1], [1, 4, 1], [2, 1, -1], [4, 3, -1], [4, 1, -1]]
