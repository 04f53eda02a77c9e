title: Euclidean distance in the plane
question: How far apart are P(3, 2) and Q(4, 1) in a straight line?
method: distance
metric: euclidean
data:
  P: [3, 2]
  Q: [4, 1]
