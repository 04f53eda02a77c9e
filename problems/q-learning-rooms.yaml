title: Finding the way out of a house
question: >-
  A robot moves between the rooms 0 to 4 of a house and the outside, 5. Reaching the outside earns
  100. Update Q along each episode, and give the table after each.
method: q-learning
rewards:
  0: {4: 0}
  1: {3: 0, 5: 100}
  2: {3: 0}
  3: {1: 0, 2: 0, 4: 0}
  4: {0: 0, 3: 0, 5: 100}
  5: {1: 0, 4: 0, 5: 100}
episodes:
  - [1, 5]
  - [3, 1, 5]
  - [2, 3, 1, 5]
discount: 0.8
note: The house is that of John McCullock's tutorial on Q-learning.
