title: Choosing k by leave-one-out
question: >-
  Leave each fruit out in turn and classify it from the others, with k = 1, 3 and 5. Which k does
  best?
method: knn
k: [1, 3, 5]
test: leave-one-out
columns: [Weight, Colour, Fruit]
data:
  A: [4, 1, lime]
  B: [5, 6, lime]
  C: [1, 4, lime]
  D: [1, 5, lime]
  E: [4, 9, lemon]
  F: [10, 7, lemon]
  G: [4, 8, lemon]
  H: [5, 10, lemon]
