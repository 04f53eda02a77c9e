title: Euclidean distance in three dimensions
question: Find the Euclidean distance between the vectors x and y.
method: distance
metric: euclidean
data:
  x: [3, 6, 9]
  y: [1, 0, 1]
