title: Ridge regression through the origin
question: Fit y = wx with no intercept, and the ridge penalty λ = 6. Predict y at x = 4.
method: linear-regression
intercept: false
ridge: 6
columns: [x, y]
data: (1, 2), (2, 5), (3, 6)
query: 4
