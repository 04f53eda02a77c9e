title: Value iteration
summary: The best action in each state of a world whose rules are known
example: value-iteration-racing

before:
  - heading: The idea
    terms:
      Markov decision process, MDP: >-
        States, actions, the probability of each action's outcomes, and their rewards. What happens
        next depends only on the present state and action.
      policy: A rule that gives the action to take in each state.
      discount factor: The number γ that a reward is multiplied by, for each move that it lies ahead.
    body:
      - >-
        An agent is in a state, takes an action, earns a reward and arrives in another state. It
        wants the most reward over all of its moves, so the action that pays best now may be a poor
        choice.
      - >-
        Value iteration looks ahead one move at a time. After one sweep, a state's value is the most
        that can be expected from one move. After two sweeps it is the most from two moves, and so
        on. Each sweep needs only the values from the sweep before.
  - heading: The Bellman update
    terms:
      Bellman equation: >-
        A state's value is the largest, over its actions, of the expected reward plus γ times the
        expected value of the next state.
      sweep: One update of the value of every state.
    body:
      - name: Bellman
        rule: [q, values]
        of: value-iteration-racing
        where:
          s: a state
          a: an action
          s′: a state that the action can lead to
          P: the probability that it does
          r: the reward for the move
          γ: the discount factor, from 0 to 1
      - >-
        If the reward depends on the outcome, it goes inside the sum. A state with no actions is
        worth 0.

after:
  - heading: The values settle
    body:
      - >-
        With $γ$ below 1, each sweep's largest change is at most $γ$ times the one before. So the
        values settle, from any start. The policy often stops changing long before they do.
      - picture: value-iteration-racing
        set: [iterations=8]
        as: The largest change is at most half of the one before
  - heading: The discount changes the policy
    body:
      - A small $γ$ favours a reward that is near. A large one makes a longer walk worth while.
      - show: value-iteration-corridor
        with: table
        as: From A, the small prize is the better one
      - show: value-iteration-corridor
        set: [discount=3/4]
        with: table
        as: With more patience, every cell leads to the large prize
  - heading: Moves that slip
    body:
      - >-
        When a move can go sideways, the shortest way may not be the best. Here the policy goes the
        long way round, to keep clear of the pit.
      - show: value-iteration-four-by-three
        with: table

mistakes:
  - Using a new value in the same sweep. Every update uses the last sweep's values.
  - Multiplying the reward by $γ$. Only the next state's value is discounted.
  - Taking the best outcome of an action. Outcomes are averaged, and only actions are chosen.
  - Forgetting that an agent that slips into a wall stays where it is.
strengths:
  - It finds a best policy, without listing the policies.
  - It takes chance into account.
weaknesses:
  - It needs every probability and reward. Q-learning does not.
  - Each sweep visits every state, and with $γ$ near 1 it needs many sweeps.
uses:
  - Planning a robot's route.
  - Deciding when to order stock, or to replace a machine.
next:
  tutor solve value-iteration-corridor --set step_reward=-3: Make each move cost something
  tutor practice value-iteration: Work a fresh problem
  tutor explain q-learning: Learn without knowing the rules
