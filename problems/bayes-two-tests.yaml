title: A second positive test
question: >-
  Of all people, 0.8% have a certain cancer. A test is positive for 98% of those who have it, and
  for 3% of those who do not. A patient has two independent tests, and both are positive. Find the
  posterior of each hypothesis.
method: bayes
priors: {cancer: 0.008, healthy: 0.992}
likelihoods:
  cancer: [0.98, 0.98]
  healthy: [0.03, 0.03]
note: The figures are from Mitchell's Machine Learning.
