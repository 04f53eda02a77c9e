title: 12 errors in 40 test examples
question: >
  A hypothesis gets 12 of 40 test examples wrong. Find a 95% confidence interval for its true
  error.
method: error-interval
errors: 12
n: 40
confidence: 95%
