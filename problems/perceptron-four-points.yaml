title: Four points and a line
question: >-
  Train the perceptron until it converges, taking the rows in order. Give the boundary, and the
  class of (3, 3).
method: perceptron
data: |
  x1  x2  t
  1   3   1
  3   1   0
  2   4   1
  2   0   0
w: [0.5, -0.5]
b: 0.5
rate: 0.5
query: [3, 3]
