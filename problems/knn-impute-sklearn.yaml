# The data is from scikit-learn's documentation of `KNNImputer`.
title: Filling two gaps from neighbours
question: Fill each missing value with the mean of the 2 nearest rows that have it.
method: knn-impute
data:
  - [1, 2, "?"]
  - [3, 4, 3]
  - ["?", 6, 5]
  - [8, 8, 7]
k: 2
