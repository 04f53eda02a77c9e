# The data is from an example in SciPy's documentation of `jaccard`.
title: Jaccard distance between bit vectors
question: Find the Jaccard similarity of A and B, and from it their distance.
method: distance
metric: jaccard
data:
  A: [1, 0, 0, 0]
  B: [1, 1, 1, 0]
