title: Single link on six numbers
question: >-
  Merge these six numbers by single link. Show the proximity matrix at every stage, and
  draw the dendrogram.
method: agglomerative
linkage: single
data: [18, 22, 25, 42, 27, 43]
