title: The converged Q table of a grid
question: >-
  A move into G earns 100, and any other earns nothing. Find the value of each cell, the Q value of
  each move, and a best policy.
method: q-learning
grid: |
  A  B  G=100
  C  D  E
discount: 0.9
note: The grid is from chapter 13 of Mitchell's Machine Learning.
