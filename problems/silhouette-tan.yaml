# The figures are from an exercise in Tan, Steinbach and Kumar, Introduction to Data Mining.
title: Two pairs, from their distances
question: >-
  Four points lie at these distances from each other, in the clusters {P1, P2} and {P3, P4}. Find
  the silhouette of each point, of each cluster and of the whole clustering.
method: silhouette
matrix:
  P1: [0, 0.1, 0.65, 0.55]
  P2: [0.1, 0, 0.7, 0.6]
  P3: [0.65, 0.7, 0, 0.3]
  P4: [0.55, 0.6, 0.3, 0]
clusters:
  - [P1, P2]
  - [P3, P4]
