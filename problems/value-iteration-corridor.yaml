title: A small prize nearby, or a large one far away
question: >-
  A corridor has a way out at each end. Sweep until the values settle, and say which way to go from
  each cell.
method: value-iteration
grid: L=4  A  B  C  R=10
discount: 0.5
