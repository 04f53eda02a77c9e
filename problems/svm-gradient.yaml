title: SVM by gradient descent, two epochs
question: >-
  Start from w = (0, 0) and b = 0. With learning rate 0.1 and λ = 0.1, go through the points
  twice, in order. Give w, b and the loss.
method: svm-gradient
rate: 0.1
regularization: 0.1
epochs: 2
positive: [[2, 2], [3, 1]]
negative: [[0, -1], [-1, 0]]
