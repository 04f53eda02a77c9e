topic: value-iteration
questions:
  - id: expected
    question: An action earns 1, and leads to a state worth 10 with probability 0.8, or else to one worth 0. With γ = 0.5, what is its Q?
    answer: 5
    wrong: [4.5, 6, 9]
    reason: 1 + 0.5·(0.8·10 + 0.2·0) = 5.
  - id: state-value
    question: A state's three actions have Q values 2, 7 and −3. What is its value?
    answer: 7
    wrong: [-3, 2, 6]
    reason: The agent chooses its action, so the value is the largest Q.
  - id: for-ever
    question: A state's one action earns 2 and returns to it. With γ = 0.9, at what value does it settle?
    answer: 20
    wrong: [2, 18, 200]
    reason: V = 2 + 0.9·V, so V = 2/(1 − 0.9) = 20.
  - id: second-sweep
    question: Only the move from B to the goal earns anything, and it earns 8. A leads to B, and γ = 0.5. From V = 0, what is V(A) after one sweep?
    answer: 0
    wrong: [2, 4, 8]
    reason: The first sweep uses the starting V(B) = 0. V(A) becomes 4 in the second.
  - id: needs
    question: What does value iteration need that Q-learning does not?
    answer: The probabilities of the outcomes
    wrong:
      - A discount factor
      - A learning rate
      - A record of the moves that an agent has made
    reason: It plans from the rules of the world. Q-learning learns from moves that were made.
  - id: policy
    question: Which action does the policy take in a state?
    answer: The one with the largest Q
    wrong:
      - The one with the largest reward
      - The one whose likeliest outcome has the largest value
      - The one with the least risk
    reason: Q counts the reward and every outcome's value, each weighted by its probability.
  - id: meaning-of-value
    question: Starting from 0, what is a state's value after k sweeps?
    answer: The best expected discounted reward from k moves
    wrong:
      - The reward for the kth move
      - The mean reward of k random moves
      - The chance of reaching the goal in k moves
    reason: Each sweep looks one move further ahead.
  - id: smaller-discount
    question: What does a smaller γ do?
    answer: It favours near rewards
    wrong:
      - It favours distant rewards
      - It makes the values settle more slowly
      - It shrinks the first move's reward
    reason: A reward n moves later is multiplied by γ to the power n. The values also settle sooner.
