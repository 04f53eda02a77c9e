title: Two steps of gradient descent
question: >
  Start from w = 0 and b = 0, and do 2 iterations of batch gradient descent with the learning rate
  η = 0.1. The cost is half the mean squared error.
method: linear-regression
columns: [x, y]
data: (1, 3), (2, 4), (3, 8), (4, 9)
rate: 0.1
iterations: 2
cost: half-mse
