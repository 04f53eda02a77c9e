title: A racing car that can overheat
question: >-
  Driving fast earns twice as much as driving slowly, but heats the engine. Make two sweeps of value
  iteration, and give the policy.
method: value-iteration
transitions: |
  state  action  next        probability  reward
  cool   slow    cool        1            1
  cool   fast    cool        0.5          2
  cool   fast    warm        0.5          2
  warm   slow    cool        0.5          1
  warm   slow    warm        0.5          1
  warm   fast    overheated  1            -10
discount: 0.5
iterations: 2
note: The car is from Berkeley's course CS 188.
