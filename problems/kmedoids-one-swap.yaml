title: Ten points, one swap
question: >-
  Put these ten points into two clusters by k-medoids with Manhattan distance. Start with the
  medoids (3, 4) and (7, 4), then see whether (7, 3) should replace (7, 4).
note: >-
  The medoids (3, 4) and (7, 4), at cost 20, are often called final. They are the best only among
  the swaps tried: (2, 6), (3, 8) or (4, 7) in place of (3, 4) costs 18.
method: kmedoids
metric: manhattan
data: [[2, 6], [3, 4], [3, 8], [4, 7], [6, 2], [6, 4], [7, 3], [7, 4], [8, 5], [7, 6]]
medoids: [[3, 4], [7, 4]]
swaps:
  - [[7, 4], [7, 3]]
