title: Is squared distance a metric?
question: >-
  Find the squared Euclidean distance between each pair of these points, and check the four
  properties of a metric.
method: distance
metric: squared-euclidean
data: A(0, 0), B(2, 1), C(4, 3), D(0, 5)
