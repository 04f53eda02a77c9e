title: Predicting a rent by a plain mean
question: >-
  Estimate the rent of a flat with 3 rooms on floor 3 as the mean of its 3 nearest neighbours, by
  Manhattan distance.
method: knn-regression
k: 3
metric: manhattan
columns: [Rooms, Floor, Rent]
data:
  - [1, 1, 520]
  - [2, 3, 700]
  - [3, 1, 810]
  - [4, 4, 1010]
  - [5, 6, 1300]
query: [3, 3]
