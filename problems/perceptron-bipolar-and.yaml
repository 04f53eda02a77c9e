title: Bipolar AND, where a sum of 0 is a mistake
question: >-
  Train the perceptron on the AND function with inputs and targets of −1 and +1, until it
  converges. A net input of 0 counts as a mistake.
method: perceptron
rule: mistake
at_threshold: mistake
data: |
  x1  x2   t
   1   1   1
   1  -1  -1
  -1   1  -1
  -1  -1  -1
note: The figures are from Fausett, Fundamentals of Neural Networks.
