title: Hebb's rule on OR
question: Find the weights and the bias that one pass through the bipolar OR function gives.
method: perceptron
rule: hebb
data: |
  x1  x2   t
   1   1   1
   1  -1   1
  -1   1   1
  -1  -1  -1
