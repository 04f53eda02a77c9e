title: SVM by gradient descent, from a given start
question: >-
  Start from w = (1, 0) and b = −1. With learning rate 0.5 and λ = 0.1, go through the points
  once, in order. Give w, b and the loss, and classify (2, 2).
method: svm-gradient
w: [1, 0]
b: -1
rate: 0.5
regularization: 0.1
epochs: 1
data: {A: [3, 1, +1], B: [1, -1, -1], C: [1, 3, +1]}
query: [2, 2]
