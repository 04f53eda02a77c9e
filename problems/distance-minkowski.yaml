title: Minkowski distance of order 3
question: Find the Minkowski distance between A(2, 3) and B(5, 7), with p = 3.
method: distance
metric: minkowski
p: 3
data:
  A: [2, 3]
  B: [5, 7]
