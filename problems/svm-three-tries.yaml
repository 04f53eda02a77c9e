title: SVM whose support vectors take three tries
question: >-
  Find the support vectors by hand, starting from the nearest points of opposite classes. Then give
  the hyperplane with the widest margin.
method: svm
positive: [[1, 2], [3, 1], [3, 3]]
negative: [[1, 1], [4, 0], [0, 0]]
