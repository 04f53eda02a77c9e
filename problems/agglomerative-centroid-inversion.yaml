title: Centroid link, with an inversion
question: >-
  Merge these four points by centroid link. What is odd about the heights of the first
  two merges?
method: agglomerative
linkage: centroid
data:
  A: [0, 0]
  B: [8, 0]
  C: [4, 7]
  D: [16, 9]
