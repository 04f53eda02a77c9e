# The data is from an exercise of LMU Munich's Introduction to Machine Learning.
title: A tie for the last neighbour
question: Classify (7, 6) from exactly 5 neighbours, by Manhattan distance.
method: knn
data:
  - [4, 6, triangle]
  - [7, 3, triangle]
  - [9, 8, triangle]
  - [4, 9, circle]
  - [6, 5, circle]
  - [7, 8, circle]
  - [9, 7, circle]
  - [8, 5, triangle]
metric: manhattan
k: 5
query: [7, 6]
