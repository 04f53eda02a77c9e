title: Five points, pair by pair
question: >-
  The true classes are {A, B, C} and {D, E}, but an algorithm finds the clusters {A, B} and
  {C, D, E}. List the pairs, and find the Rand index, the adjusted Rand index and the purity.
method: rand-index
actual: [[A, B, C], [D, E]]
predicted: [[A, B], [C, D, E]]
