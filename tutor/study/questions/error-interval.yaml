topic: error-interval
questions:
  - id: deviation
    question: A classifier gets 20 of 100 test examples wrong. What is the standard deviation of its sample error?
    answer: 0.04
    wrong: [0.0016, 0.004, 0.4]
    reason: √(0.2·0.8/100) = √0.0016 = 0.04. The division by n is under the root.
  - id: one-sided-z
    question: Which z gives a one-sided 95% upper bound?
    answer: 1.64
    wrong: [0.95, 1.96, 2.58]
    reason: All of the 5% goes in one tail. With 1.96, each of two tails holds 2.5%.
  - id: half-the-width
    question: An interval comes from 100 test examples. At the same sample error, how many make it half as wide?
    answer: 400
    wrong: [25, 50, 200]
    reason: The width is proportional to 1/√n, so half the width needs four times the examples.
  - id: variances-add
    question: Two independent sample errors have standard deviations 0.03 and 0.04. What is that of their difference?
    answer: 0.05
    wrong: [0.0025, 0.01, 0.07]
    reason: The variances add, even for a difference, so it is √(0.0009 + 0.0016) = 0.05.
  - id: upper-end
    question: The sample error is 0.1 and its standard deviation is 0.03. With z = 1.96, what is the upper end of the interval?
    answer: 0.159
    wrong: [0.041, 0.059, 0.13]
    reason: 0.1 + 1.96·0.03 = 0.1 + 0.059 = 0.159.
  - id: meaning
    question: What does the 95% in a 95% confidence interval for the true error count?
    answer: Test sets whose interval holds the true error
    wrong:
      - New examples that the classifier labels correctly
      - Test examples that fall inside the interval
      - Classifiers with a true error as low as this one's
    reason: The true error is fixed, and the interval changes with the test set. About 95% of such intervals hold it.
  - id: includes-zero
    question: The interval for the error of h1 minus that of h2 is (−0.02, 0.12). What follows at this level?
    answer: Neither is shown to be better
    wrong:
      - The two true errors are equal
      - h1 has the lower true error of the two
      - h2 has the lower true error of the two
    reason: The interval includes 0, and values on both sides of it. That does not prove that the errors are equal.
  - id: wider
    question: Which change makes the interval wider?
    answer: Raising the confidence from 95% to 99%
    wrong:
      - Testing on twice as many examples
      - A sample error of 0.1 in place of 0.3
      - Lowering the confidence to 90%
    reason: More confidence needs a larger z. More examples, or an error further from 0.5, make σ smaller.
