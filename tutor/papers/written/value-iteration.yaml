questions:
  - id: written/value-iteration-explain
    form: explain
    question: Explain value iteration and the Bellman equation, with an example.
    points:
      - >-
        A state's value $V(s)$ is the expected sum of rewards from it, when the agent acts best.
        Later rewards are discounted by $\gamma$ for each move. [1]
      - >-
        An action is worth $Q(s, a) = \sum P \cdot (r + \gamma V(s'))$, over the next states $s'$
        with their probabilities $P$. [1]
      - 'The Bellman equation says that $V(s)$ is the largest $Q(s, a)$ over the actions. [1]'
      - >-
        From values of 0, each sweep applies that to every state with the last sweep's values. If
        $\gamma < 1$, they are sure to settle. [1]
      - 'The policy takes the action with the largest $Q$ in each state. [1]'
    example: value-iteration-racing

  - id: written/value-iteration-mdp
    form: define
    question: Define a Markov decision process, a policy and the discount factor.
    points:
      - >-
        A Markov decision process has a set of states, and the actions that can be taken in
        each. [1]
      - It gives the probability of each next state, and the reward, for each state and action. [1]
      - >-
        What happens next depends only on the present state and action, which is the Markov
        property. [1]
      - A policy gives the action to take in each state. [1]
      - >-
        The discount factor $\gamma$, from 0 to 1, makes later rewards count less: a reward that
        comes $k$ moves later is multiplied by $\gamma^k$. [1]

  - id: written/value-iteration-q-learning
    form: compare
    question: Compare value iteration and Q-learning.
    needs: [q-learning]
    points:
      - >-
        Value iteration is model-based: it needs every probability and reward. Q-learning is
        model-free. [1]
      - >-
        Value iteration plans without acting. Q-learning learns from moves that are made, so it must
        explore. [1]
      - >-
        A sweep updates the value of every state. A move of Q-learning updates one state and
        action. [1]
      - Both rest on the Bellman equation, and both aim at a best policy. [1]
