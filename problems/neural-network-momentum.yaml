title: Two updates with momentum
question: >-
  One sigmoid unit learns from these two rows in turn, with η = 0.5 and momentum α = 0.9. Find its
  weights and bias after each.
method: neural-network
input: [[1, 2], [2, -1]]
output: [1, 0]
weights: [0.3, -0.4]
biases: 0.2
rate: 0.5
momentum: 0.9
