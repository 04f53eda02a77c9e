title: Trying every swap
question: >-
  Starting with the medoids A10 and A7, and using Manhattan distance, make the best swap until none
  lowers the cost.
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
medoids: [A10, A7]
