title: Three stumps on ten points
question: >-
  Run three rounds of AdaBoost with decision stumps. Give each round's weighted error, α and new
  weights, and then classify x = 7.2.
method: adaboost
rounds: 3
data: |
  x  y
  0  +1
  1  +1
  2  +1
  3  -1
  4  -1
  5  -1
  6  +1
  7  +1
  8  +1
  9  -1
query: 7.2
note: The ten points are from Li Hang's Statistical Learning Methods.
