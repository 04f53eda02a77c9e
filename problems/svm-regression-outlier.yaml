title: Support vector regression with an outlier
question: >-
  Fit a line by support vector regression with ε = 1 and C = 1. Give each point's slack, and
  predict y at x = 7.
method: svm-regression
epsilon: 1
c: 1
columns: [x, y]
data: [[1, 2], [2, 3], [3, 9], [4, 6], [5, 7], [6, 9]]
query: 7
