# Points from a discussion of the R package adjclust.
title: Ward's method on five points
question: >-
  Merge these five points by Ward's method, and draw the dendrogram.
method: agglomerative
linkage: ward
data:
- [0.5, 0.8660254037844386]
- [-0.5, 0.8660254037844386]
- [0, -1]
- [2, 0]
- [2, 2]
