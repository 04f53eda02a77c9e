title: One step of backpropagation
question: >-
  Every unit is a sigmoid. Find the output for this input and each unit's error term δ. Then update
  the weights and biases once, with η = 0.9.
method: neural-network
input: [1, 0, 1]
output: [1]
weights:
  - [[0.2, 0.4, -0.5], [-0.3, 0.1, 0.2]]
  - [[-0.3, -0.2]]
biases:
  - [-0.4, 0.2]
  - [0.1]
rate: 0.9
note: The figures are from Han and Kamber, Data Mining, where h1, h2 and y1 are units 4, 5 and 6.
