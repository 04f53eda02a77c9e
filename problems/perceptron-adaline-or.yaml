title: One epoch of Adaline on OR
question: >-
  Take the rows of the bipolar OR function once, in order. Find the weights and the bias after
  each.
method: perceptron
rule: delta
data: |
  x1  x2   t
   1   1   1
   1  -1   1
  -1   1   1
  -1  -1  -1
w: [0.1, 0.1]
b: 0.1
rate: 0.1
note: The figures are from Sivanandam and Deepa, Principles of Soft Computing.
