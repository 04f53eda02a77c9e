title: Is one hypothesis better than another?
question: >
  h1 gets 30 of 100 test examples wrong. On a separate test set, h2 gets 20 of 100 wrong. Find a
  90% confidence interval for the true error of h1 minus that of h2.
method: error-interval
errors: [30, 20]
n: [100, 100]
confidence: 90%
note: >
  This is a borderline case. With a table's z = 1.64 the lower bound is just above 0, and with the
  exact z it is just below.
