title: A parabola through six points
question: Fit a polynomial of degree 2 to these points by least squares, and find R².
method: linear-regression
degree: 2
columns: [x, y]
data: (0, 2.1), (1, 7.7), (2, 13.6), (3, 27.2), (4, 40.9), (5, 61.1)
note: The data is from Chapra and Canale, Numerical Methods for Engineers.
