topic: logistic-regression
questions:
  - id: probability
    question: A logistic regression has w = 2 and b = −5. What is the probability of the positive class at x = 2?
    answer: 0.27
    wrong: [0.37, 0.73, 0.98]
    reason: z = 2·2 − 5 = −1, and 1/(1 + exp(1)) = 0.27.
  - id: boundary
    question: A logistic regression has w = 0.5 and b = −3. At which x is the probability a half?
    answer: 6
    wrong: [-6, 1.5, 7]
    reason: The probability is a half where z = 0, so 0.5x = 3.
  - id: loss-of-a-negative
    question: A row of class 0 gets p = 0.8 for class 1. What is its cross-entropy, in natural logarithms?
    answer: 1.61
    wrong: [0.22, 0.64, 0.7]
    reason: Its own class has the probability 0.2, and −ln(0.2) = 1.61.
  - id: gradient
    question: A row has x = 3, y = 1 and p = 0.4. What is the gradient of its cross-entropy for w?
    answer: -1.8
    wrong: [-0.6, 1.2, 1.8]
    reason: It is (p − y)·x = (0.4 − 1)·3.
  - id: odds
    question: A logistic regression gives p = 0.75. What are the odds of the positive class?
    answer: 3
    wrong: [0.25, 0.33, 1.1]
    reason: The odds are p/(1 − p) = 0.75/0.25. Their logarithm, 1.1, is z.
  - id: shape
    question: With two features, what shape is the decision boundary of logistic regression?
    answer: A straight line
    wrong:
      - An S-shaped curve
      - A circle
      - A parabola
    reason: The probability is a half where w·x + b = 0. The S shape belongs to the probability, not to the boundary.
  - id: separable
    question: A line separates the classes, and there is no penalty. What do the weights do in long training?
    answer: Grow without a limit
    wrong:
      - Shrink towards zero
      - Stop when the last row is right
      - Go round in the same cycle
    reason: Larger weights move every probability nearer to its row's class, so the loss can always fall further.
  - id: higher-threshold
    question: The threshold on p is raised from 0.5 to 0.9. What follows?
    answer: Fewer points are called positive
    wrong:
      - More points are called positive
      - The weights become larger
      - The cross-entropy of the model becomes smaller
    reason: A point now needs more evidence to be positive. The weights and the probabilities do not change.
