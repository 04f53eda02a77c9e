title: A perceptron learns AND
question: >-
  Train the perceptron on the AND function, a row at a time, until an epoch makes no update. Give
  the final weights.
method: perceptron
data: |
  A  B  Target
  0  0  0
  0  1  0
  1  0  0
  1  1  1
w: [1.2, 0.6]
threshold: 1
rate: 0.5
