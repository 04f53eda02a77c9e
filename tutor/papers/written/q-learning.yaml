questions:
  - id: written/q-learning-explain
    form: explain
    question: Explain Q-learning, with an example.
    points:
      - >-
        $Q(s, a)$ is the expected sum of rewards from taking action $a$ in state $s$, and acting
        best after that. Later rewards are discounted by $\gamma$ for each move. [1]
      - >-
        The agent starts with a table of zeros, makes a move, and sees the reward $r$ and the next
        state $s'$. [1]
      - >-
        If outcomes are certain, $Q(s, a)$ becomes $r + \gamma \max Q(s', a')$, over the next
        state's actions $a'$. If not, it moves only a share $\alpha$ of the way there. [1]
      - Over many episodes, the value of a reward spreads back to the moves that lead to it. [1]
      - 'The learnt policy takes the action with the largest $Q$ in each state. [1]'
    example: q-learning-rooms

  - id: written/q-learning-algorithm
    form: algorithm
    question: Write the Q-learning algorithm.
    algorithm: q-learning-rooms
    points:
      - >-
        Before line 1, set every $Q(s, a)$ to 0, and choose the discount $\gamma$ and the learning
        rate $\alpha$. [1]
      - >-
        In each state $s$, take an action $a$, sometimes at random so as to explore. See the reward
        $r$ and the next state $s'$, and go on from there. [1]
      - >-
        The update is $Q(s, a) ← Q(s, a) + \alpha (r + \gamma \max Q(s', a') - Q(s, a))$, where the
        maximum is over the actions $a'$. [1]
      - >-
        An episode ends at a final state. Repeat episodes until the table settles. The policy then
        takes the largest $Q$ in each state. [1]

  - id: written/q-learning-sarsa
    form: compare
    question: Compare Q-learning and SARSA.
    points:
      - >-
        Q-learning's target is $r + \gamma \max Q(s', a')$, with the largest $Q$ of the next
        state. [1]
      - >-
        SARSA's target is $r + \gamma Q(s', a')$, with the next action $a'$ that is really
        taken. [1]
      - >-
        Q-learning is off-policy: it learns the values of the best policy while it follows
        another. [1]
      - >-
        SARSA is on-policy: it learns the values of the policy that it follows, with the cost of
        exploring. [1]

  - id: written/q-learning-exploration
    form: define
    question: Define exploration and exploitation. How does an ε-greedy agent balance them?
    points:
      - Exploitation takes the action that looks best so far. [1]
      - Exploration tries other actions, since one of them may be better than it looks. [1]
      - >-
        An ε-greedy agent acts at random with probability ε, and otherwise takes the largest
        $Q$. [1]
      - Usually ε starts high, and is lowered as the agent learns. [1]
