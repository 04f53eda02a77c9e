title: One step down the cross-entropy
question: >
  Start from w = (0.5, −0.5) and b = 0. Do 1 iteration of batch gradient descent with the learning
  rate η = 0.4. Find the loss, and classify (3, 1).
method: logistic-regression
columns: [x1, x2, y]
data: (1, 2, 0), (2, 3, 0), (3, 2, 1), (4, 1, 1)
w: [0.5, -0.5]
b: 0
rate: 0.4
iterations: 1
query: [3, 1]
