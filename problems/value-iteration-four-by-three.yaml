title: A slippery grid with a prize and a pit
question: >-
  Each move costs a little, and may slip sideways. Find the values at which value iteration settles,
  and draw the policy.
method: value-iteration
grid: |
  .  .  .  +1
  .  X  .  -1
  .  .  .  .
noise: 0.2
step_reward: -0.04
paid: leaving
discount: 1
note: >-
  The grid is from Russell and Norvig's Artificial Intelligence, third edition. They count rows from
  the bottom, so their (1, 1) is r3c1.
