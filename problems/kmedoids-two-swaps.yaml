title: One swap kept and one undone
question: >-
  Cluster A1 to A10 by k-medoids with Manhattan distance, starting with the medoids A10 and A6. Try
  A7 in place of A6, and then A5 in place of A7. Give the final medoids, clusters and cost.
note: >-
  A10 and A7, at cost 20, are often called final. They are the best only among the swaps tried: A1,
  A2 or A3 in place of A10 costs 18.
method: kmedoids
metric: manhattan
data:
  A1: [2, 6]
  A2: [3, 8]
  A3: [4, 7]
  A4: [6, 2]
  A5: [6, 4]
  A6: [7, 3]
  A7: [7, 4]
  A8: [8, 5]
  A9: [7, 6]
  A10: [3, 4]
medoids: [A10, A6]
swaps:
  - [A6, A7]
  - [A7, A5]
