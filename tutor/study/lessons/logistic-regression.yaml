title: Logistic regression
summary: The probability of a class, from a weighted sum
example: logistic-regression-one-step

before:
  - heading: The idea
    terms:
      log-odds, logit: The logarithm of p/(1 − p). Logistic regression makes it a weighted sum.
    body:
      - >-
        Despite its name, this is a classifier. A weighted sum $z$ can be any number, so it cannot
        be a probability. The sigmoid bends it into the range from 0 to 1.
      - >-
        A point is positive if its probability is at least a half, which is where $z ≥ 0$. So the
        boundary between the classes is a straight line or a plane. One more unit of a feature adds
        its weight to the log-odds.
      - picture: logistic-regression-hours
        as: The probability of a pass rises with the hours of study
  - heading: The formulas
    terms:
      log loss: The mean, over the rows, of minus the logarithm of the true class's probability.
    body:
      - name: The model
        rule: [row z, row p, losses]
        of: logistic-regression-one-step
        where:
          w, b: the weights of the features $x$, and the bias
          p: the probability of the positive class
          y: 1 in the positive class, and 0 in the other
          L: a row's cross-entropy, which is large for a confident mistake
      - >-
        No formula gives the weights with the least mean cross-entropy $J$, so they are found by
        gradient descent. The gradient is that of linear regression, with $p$ as the prediction.
      - name: Descent
        rule: [gradient w, gradient b, w, b]
        of: logistic-regression-one-step
        where:
          J: the mean of $L$ over the $n$ rows
          η: the learning rate

after:
  - heading: More training
    body:
      - >-
        The loss has no local minimum to be caught in. But if a line separates the classes, larger
        weights always lower it further, so they never stop growing.
      - show: logistic-regression-one-step
        set: [iterations=9]
        as: The worked example, trained for longer

mistakes:
  - Losing the minus sign in $exp(−z)$, which gives $1 − p$.
  - Comparing $z$ with a half, or $p$ with 0.
  - Using $−ln(p)$ for a negative row. Its loss is $−ln(1 − p)$.
  - Using the predicted class in the gradient, in place of $p$.
strengths:
  - It gives a probability as well as a class.
  - It is quick to train, and its weights can be read as effects on the odds.
weaknesses:
  - The boundary is straight, so it cannot learn XOR.
  - Gradient descent is slow on features of very different sizes.
uses:
  - Estimating the risk of a disease, or of an unpaid loan.
  - The output unit of a neural network for two classes.
next:
  tutor solve logistic-regression-hours --set threshold=7/8: Ask for more certainty
  tutor practice logistic-regression: Work a fresh problem
  tutor quiz logistic-regression: Check the ideas
