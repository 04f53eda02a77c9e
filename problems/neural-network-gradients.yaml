title: The gradients of the cross-entropy
question: >-
  The hidden units use ReLU, and the output is a sigmoid. Find the loss for this input, and its
  gradient in each weight and bias.
method: neural-network
activation: [relu, sigmoid]
loss: cross-entropy
gradients: true
input: [2, 1]
output: [1]
weights:
  - [[0.5, -0.4], [0.3, 0.2]]
  - [[0.6, -0.9]]
biases:
  - [0.1, -0.3]
  - [0.2]
