title: How many weights and biases?
question: >-
  A fully connected network has 4 inputs, 5 hidden units and 3 outputs. Every unit has a bias. How
  many parameters does it learn?
method: neural-network
sizes: 4-5-3
