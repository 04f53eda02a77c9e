topic: q-learning
questions:
  - id: plain-update
    question: A move earns 10 and reaches a state whose Q values are 20 and 50. With γ = 0.8 and α = 1, what is its new Q?
    answer: 50
    wrong: [26, 48, 60]
    reason: 10 + 0.8·max(20, 50) = 50. The reward itself is not discounted.
  - id: with-rate
    question: Q(s, a) is 4, the target is 10 and α = 0.25. What is the new Q(s, a)?
    answer: 5.5
    wrong: [1.5, 6.5, 8.5]
    reason: 4 + 0.25·(10 − 4) = 5.5. It moves a quarter of the way to the target.
  - id: sarsa-target
    question: A move earns 2. The next state has Q(left) = 4 and Q(right) = 8, and the agent goes left. With γ = 0.5, what is SARSA's target?
    answer: 4
    wrong: [5, 6, 10]
    reason: SARSA uses the action that is taken, so it is 2 + 0.5·4 = 4. Q-learning would give 6.
  - id: converged
    question: Only the move into the goal earns anything, and it earns 100. With γ = 0.9, what is the converged Q of the move just before it?
    answer: 90
    wrong: [0, 72.9, 81]
    reason: 0 + 0.9·100 = 90. The goal's reward is one move later, so it is discounted once.
  - id: first-episode
    question: Q starts at 0, and only reaching the goal earns a reward. Which Q values change in the first episode?
    answer: That of the last move
    wrong:
      - That of the first move
      - Those of all the moves made
      - Those of the goal
    reason: Each earlier move earns 0, and leads to a state whose Q values are still 0.
  - id: off-policy
    question: Why is Q-learning called off-policy?
    answer: Its target uses the best next action, whichever is taken
    wrong:
      - Its target uses the action that the agent takes next
      - It learns after an episode has ended
      - It needs the probability of each outcome
    reason: It learns the values of the greedy policy, even while the agent explores.
  - id: explore
    question: Why does an agent sometimes take an action whose Q is not the largest?
    answer: To find better actions
    wrong:
      - To keep the Q values from growing too large
      - To make the discount smaller
      - To earn more on that move
    reason: An action's Q is corrected only when it is tried, so a good one could stay hidden.
  - id: no-discount
    question: With γ = 0, what does Q(s, a) converge to?
    answer: The mean reward for that move
    wrong:
      - The sum of the rewards until the episode ends
      - The largest Q of the next state
      - Zero
    reason: The target is r + 0, so later rewards count for nothing.
