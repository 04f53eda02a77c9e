# Points from scikit-learn's tests of DBSCAN.
title: DBSCAN on a line
question: >-
  With ε = 1 and MinPts = 3, which of these numbers are core points, which are border
  points and which are noise? Give the clusters.
method: dbscan
data: [0, 2, 3, 4, 6, 8, 10]
eps: 1
min_points: 3
