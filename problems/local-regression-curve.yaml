title: A local line on a curve
question: Predict y at x = 2 by locally weighted regression, with Gaussian weights and bandwidth τ = 1.
method: local-regression
bandwidth: 1
columns: [x, y]
data: (1, 1), (2, 2), (3, 4), (4, 9), (5, 16)
query: 2
