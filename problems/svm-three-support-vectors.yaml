title: SVM with three support vectors
question: >-
  Find the hyperplane with the widest margin between the two classes, and use it to classify (2,
  −2).
method: svm
positive: [[4, 0], [5, 1], [5, -1], [6, 0]]
negative: [[1, 1], [2, 1], [1, -1], [2, -1]]
query: [2, -2]
