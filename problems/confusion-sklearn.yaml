# The data is from scikit-learn's documentation of `classification_report`.
title: Scoring one class of three
question: >-
  Five rows were classified. Find the accuracy, and the precision, recall and F1 of class 2.
method: confusion
actual: [0, 1, 2, 2, 2]
predicted: [0, 0, 2, 2, 1]
positive_class: 2
