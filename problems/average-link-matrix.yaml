title: Average link from a distance matrix
question: >-
  Five objects are the distances apart that this matrix gives. Merge them by average
  link, showing the matrix before each merge, and draw the dendrogram.
method: agglomerative
linkage: average
matrix:
  a: [0, 9, 3, 6, 11]
  b: [9, 0, 7, 5, 10]
  c: [3, 7, 0, 9, 2]
  d: [6, 5, 9, 0, 8]
  e: [11, 10, 2, 8, 0]
note: >-
  Printed solutions may have 7 for d({c, e}, d), but (9 + 8)/2 is 8.5. They may also
  join a to {b, d} in the third merge, where it is nearer to {c, e}, and end at 8.16,
  which is 49/6 cut short rather than rounded.
