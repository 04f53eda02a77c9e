title: The weights after two rounds
question: >-
  AdaBoost is run on five rows. The first classifier gets the second row wrong, and the next one
  gets the first and the fourth wrong. Find each round's weighted error and α, and the new weights.
method: adaboost
n: 5
mistakes: [[2], [1, 4]]
