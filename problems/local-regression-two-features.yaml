title: A local plane in two features
question: >
  Predict y at (1, 1) from a plane that is fitted with Gaussian weights and bandwidth τ = 2.
method: local-regression
bandwidth: 2
columns: [x1, x2, y]
data: (0, 0, 1), (2, 0, 3), (0, 2, 4), (2, 1, 6), (4, 3, 20)
query: [1, 1]
