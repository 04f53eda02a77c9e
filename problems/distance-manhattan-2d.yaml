title: Manhattan distance in the plane
question: How far is it from P(6, 4) to Q(8, 2), moving only along the axes?
method: distance
metric: manhattan
data:
  P: [6, 4]
  Q: [8, 2]
