# The figures are from Manning, Raghavan and Schütze, Introduction to Information Retrieval, ch. 16.
title: Seventeen points in three clusters
question: >-
  Seventeen points of the classes x, o and d have been put into three clusters. Find the Rand index,
  the adjusted Rand index and the purity.
method: rand-index
actual:    [x, x, x, x, x, o, x, o, o, o, o, d, x, x, d, d, d]
predicted: [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3]
