title: A plane, by the normal equations
question: Write the normal equations for a plane through these points. Solve them, and predict y at (3, 2).
method: linear-regression
columns: [x1, x2, y]
data: (0, 0, 2), (1, 0, 3), (0, 1, 3), (1, 1, 8), (2, 2, 11)
query: [3, 2]
