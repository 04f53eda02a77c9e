title: ReLU and softmax, with cross-entropy
question: >-
  The hidden units use ReLU, and the outputs softmax. The input belongs to the second class. Find
  the outputs and the cross-entropy loss, then update the weights once, with η = 0.1.
method: neural-network
activation: [relu, softmax]
input: [1, 2]
output: [0, 1]
weights:
  - [[0.5, 0.4], [0.3, -0.6]]
  - [[0.7, -0.2], [0.1, 0.8]]
rate: 0.1
