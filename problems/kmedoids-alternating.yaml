title: Medoids by alternating
question: >-
  Start with A and B as the medoids, and use Manhattan distance. Assign each point to its nearest
  medoid, then make each cluster's most central member its medoid. Repeat until no medoid changes.
method: kmedoids
metric: manhattan
data: A(1, 1), B(4, 3), C(2, 2), D(1, 4), E(8, 6), F(9, 8), G(10, 5)
medoids: A, B
update: alternate
