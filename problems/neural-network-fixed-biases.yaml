title: Two outputs, and biases that stay fixed
question: >-
  Every unit is a sigmoid. Find the outputs and the loss, and then the weights after one update.
method: neural-network
input: [0.05, 0.1]
output: [0.01, 0.99]
weights:
  - [[0.15, 0.2], [0.25, 0.3]]
  - [[0.4, 0.45], [0.5, 0.55]]
biases:
  - [0.35, 0.35]
  - [0.6, 0.6]
train_biases: false
rate: 0.5
note: The figures are from Matt Mazur, A Step by Step Backpropagation Example.
