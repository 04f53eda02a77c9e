title: Who will pass, from given weights
question: >
  A model of passing an exam has the weight w = 0.8 on hours of study, and the intercept b = −3.
  Find the probability of a pass after 3 hours and after 6, and the mean cross-entropy on the table.
method: logistic-regression
columns: [hours, result]
data: (1, fail), (2, fail), (4, pass), (5, fail), (7, pass), (8, pass)
positive_class: pass
w: 0.8
b: -3
query: [3, 6]
