title: The distance between two clusters
question: >-
  One cluster holds A, B and C, and another holds D and E. Find the average-link distance between them.
method: agglomerative
linkage: average
data: A(1, 1), B(2, 4), C(1, 5), D(5, 4), E(7, 1)
between: [[A, B, C], [D, E]]
