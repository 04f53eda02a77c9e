title: Q-learning and SARSA
summary: Learning what each action is worth by trying it
example: q-learning-rooms

before:
  - heading: The idea
    terms:
      reinforcement learning: Learning what to do from rewards, with no teacher to give the right action.
      Q value, Q table: >-
        The discounted reward to be expected from taking an action in a state, and acting well after
        that. The table has one for each state and action.
      episode: One run of moves, from a start to an end.
    body:
      - >-
        The agent does not know the rules of its world. It makes a move, sees the reward and the
        next state, and corrects one number: the $Q$ of the action that it took.
      - >-
        At first only a move that earns a reward gains any value. When the agent comes that way
        again, the move before it gains a share. So the news of a reward spreads backwards, a move at
        a time.
  - heading: The update
    body:
      - name: Update
        rule: q
        of: q-learning-rooms
        where:
          s: the state
          a: the action that was taken
          r: the reward that it earned
          s′: the next state
          a′: each action of the next state
          γ: the discount factor, from 0 to 1

after:
  - heading: A learning rate
    terms:
      temporal difference, TD error: The target of an update, minus the old Q value.
    body:
      - >-
        Where the same action can end in different ways, one move should not replace all that was
        learnt before. So $Q$ moves only a part of the way to the target.
      - name: With a rate
        rule: [target, q]
        of: q-learning-sarsa
        set: [rule=q-learning]
        where:
          α: the learning rate, above 0 and at most 1
  - heading: SARSA
    terms:
      SARSA, on-policy: >-
        Learning the values of the policy that is followed. The target uses the next action that is
        really taken.
      off-policy: Learning the values of the best policy while following another, as Q-learning does.
      exploration, epsilon-greedy: >-
        Trying actions that do not look best. An ε-greedy agent acts at random with probability ε,
        and otherwise takes the largest Q.
    body:
      - >-
        An agent must sometimes try an action that looks poor, or it may never find a better one.
        Q-learning looks ahead to the best action all the same. SARSA looks ahead to the action that
        is taken, so its values include the cost of exploring.
      - name: SARSA
        rule: target
        of: q-learning-sarsa
        where:
          a′: the action that is taken next
      - show: q-learning-sarsa
        set: [rule=q-learning]
        as: Four moves, by Q-learning
      - show: q-learning-sarsa
        as: The same moves, by SARSA
  - heading: The converged table
    body:
      - >-
        If every move is made again and again, Q-learning converges to the same table whatever the
        order. Where outcomes are uncertain, $α$ must also shrink slowly towards 0. To find that
        table by hand, work back from the goal: each step further away multiplies by $γ$.
      - show: q-learning-grid
        with: table
        number: 3

mistakes:
  - Taking the largest $Q$ of the state that is left. It is the next state's.
  - Multiplying the reward by $γ$.
  - Starting each episode from an empty table. The table carries on.
  - Taking the largest $Q$ in SARSA, where the next action's is needed.
  - Passing a reward back along a whole episode at once. Each move is updated when it is made.
strengths:
  - It needs no probabilities, and no table of rewards.
  - Each update is one line of arithmetic.
weaknesses:
  - It needs many episodes, since a reward spreads slowly.
  - A table cannot hold a world with very many states.
uses:
  - Playing games.
  - Controlling a robot, or traffic lights.
next:
  tutor solve q-learning-rooms --set episodes=: See where the house's table ends up
  tutor practice q-learning: Work a fresh problem
  tutor explain value-iteration: Plan when the rules are known
