title: Manhattan distance in three dimensions
question: Find the Manhattan distance between the vectors x and y.
method: distance
metric: manhattan
data:
  x: [3, 6, 9]
  y: [1, 0, 1]
