# The figures are those of an example common in course notes.
title: Four points, one iteration
question: >-
  Starting from these memberships, run one iteration of fuzzy c-means with m = 2. Give the two
  centroids and the new memberships.
method: fuzzy-cmeans
data: [[1, 3], [2, 5], [4, 8], [7, 9]]
k: 2
fuzziness: 2
memberships:
  - [0.8, 0.2]
  - [0.7, 0.3]
  - [0.2, 0.8]
  - [0.1, 0.9]
iterations: 1
