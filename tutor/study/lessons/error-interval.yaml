title: Confidence intervals for an error
summary: How far a classifier's true error may be from its error on a test set
example: error-interval-mitchell

before:
  - heading: The idea
    terms:
      sample error: The share of the test examples that a classifier gets wrong.
      true error: The chance that a classifier gets a new, randomly drawn example wrong.
      confidence interval: >-
        A range worked out from a sample, by a rule that captures the true value in a stated share
        of all samples.
    body:
      - >-
        A test set is only a sample. Another one of the same size would give a different sample
        error, although the classifier's true error has not changed.
      - >-
        Over many test sets, the sample error follows a curve that is nearly normal, with the true
        error at its centre. So the true error is seldom more than a few standard deviations from
        the sample error. A confidence interval says how many, and how seldom.
  - heading: The formulas
    terms:
      margin of error: How far a confidence interval reaches on each side of the sample's value.
    body:
      - name: Interval
        rule: [error, deviation, margin, lower, upper]
        of: error-interval-mitchell
        where:
          r: the number of test examples that are wrong
          n: the number of test examples
          p: the sample error
          σ: its standard deviation
          z: how many standard deviations the confidence level needs, from the normal table
          m: the margin of error
      - >-
        More confidence needs a larger $z$, and gives a wider interval. Four times as many test
        examples make it half as wide.

after:
  - heading: A bound on one side
    terms:
      one-sided bound: A limit on a true value from above only, or from below only.
    body:
      - >-
        Often the question is only how bad the error could be. Then all of the chance of being
        wrong goes in one tail, so $z$ is smaller and the bound is nearer to the sample error.
      - show: error-interval-mitchell
        set: [bound=upper]
        as: The same test, with an upper bound only
  - heading: Comparing two hypotheses
    body:
      - >-
        Test each hypothesis on its own examples, and subtract the sample errors. Both are
        uncertain, so their variances add. If the interval includes 0, the test does not show that
        either is better.
      - name: Difference
        rule: [difference, variance 1, variance 2, deviation]
        of: error-interval-difference
        where:
          d: the first sample error minus the second
          v: the variance of a sample error
      - show: error-interval-difference
        as: Two hypotheses, each tested on a hundred examples
      - picture: error-interval-difference
        as: A borderline case, where the lower bound is almost exactly 0

mistakes:
  - Using the accuracy in place of the error.
  - Leaving out the square root, or leaving $n$ outside it.
  - Using the two-sided $z$ for a one-sided bound, or the other way round.
  - Adding the standard deviations of two errors. It is the variances that add.
  - Using the error on the training set, which is too low.
strengths:
  - It needs only two counts, and works for any classifier.
  - It shows whether a test set is large enough to trust.
weaknesses:
  - The normal approximation is poor with few examples, or an error near 0 or 1.
  - The test examples must be drawn independently, and never used in training.
uses:
  - Reporting a test error together with its uncertainty.
  - Deciding whether one classifier is really better than another.
next:
  tutor solve error-interval-difference: Compare two hypotheses
  tutor practice error-interval: Work a fresh problem
  tutor quiz error-interval: Check the ideas
