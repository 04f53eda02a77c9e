title: A robot that learns by SARSA
question: >-
  A cleaning robot works in the hall and the kitchen until it docks. Update its Q table after each of
  these moves.
method: q-learning
rule: sarsa
q:
  hall: {sweep: 2, move: 4}
  kitchen: {sweep: 6, move: 1}
steps:
  - [hall, move, -1, kitchen]
  - [kitchen, move, -1, hall]
  - [hall, sweep, 3, hall]
  - [hall, move, 5, dock]
rate: 0.2
discount: 0.5
