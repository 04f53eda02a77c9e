# The 5S rRNA distances of the worked example in Wikipedia's "UPGMA".
title: "Average link: a tree of five bacteria"
question: >-
  The matrix gives genetic distances between five kinds of bacteria. Build their family
  tree by average link (UPGMA).
method: agglomerative
linkage: average
matrix:
  a: [0, 17, 21, 31, 23]
  b: [17, 0, 30, 34, 21]
  c: [21, 30, 0, 28, 39]
  d: [31, 34, 28, 0, 43]
  e: [23, 21, 39, 43, 0]
note: >-
  Biologists draw each join at half its distance, so that the path between two leaves
  has the whole of it: 8.5, 11, 14 and 16.5.
