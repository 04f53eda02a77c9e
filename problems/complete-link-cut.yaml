title: Complete link, cut at a height
question: >-
  Build the complete-link hierarchy of these five numbers. Which clusters are left when
  the dendrogram is cut at 5?
method: agglomerative
linkage: complete
data: [1, 5, 8, 10, 2]
cut: 5
note: >-
  Printed solutions may call 2 the smallest distance in the first matrix. It is 1,
  between the points 1 and 2.
