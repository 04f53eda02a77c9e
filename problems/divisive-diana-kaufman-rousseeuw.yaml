# Figures from Kaufman and Rousseeuw, Finding Groups in Data.
title: DIANA on five objects
question: >-
  Divide these five objects into three clusters by DIANA. Show the table that decides
  each move to the splinter group.
method: divisive
split: diana
k: 3
matrix:
  a: [0, 2, 6, 10, 9]
  b: [2, 0, 5, 9, 8]
  c: [6, 5, 0, 4, 5]
  d: [10, 9, 4, 0, 3]
  e: [9, 8, 5, 3, 0]
