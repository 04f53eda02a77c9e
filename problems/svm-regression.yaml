title: Support vector regression on five points
question: >-
  Fit a line by support vector regression with ε = 0.5 and C = 100, and predict y at x = 6.
method: svm-regression
epsilon: 0.5
c: 100
columns: [x, y]
data: [[1, 2], [2, 4.2], [3, 5.9], [4, 8.1], [5, 10]]
query: 6
