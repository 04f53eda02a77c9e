title: A perceptron cannot learn XOR
question: Train the perceptron on the XOR function. Does it converge?
method: perceptron
at_threshold: fire
data: |
  x1  x2  t
  0   0   0
  0   1   1
  1   0   1
  1   1   0
