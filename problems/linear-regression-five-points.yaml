title: A line through five points
question: >
  A shop records its advertising and its sales for five weeks. Fit a line by least squares, and
  predict the sales when advertising is 7. Then find the sum of squared errors and R².
method: linear-regression
columns: [advertising, sales]
data: (1, 3), (2, 4), (3, 8), (4, 9), (5, 11)
query: 7
