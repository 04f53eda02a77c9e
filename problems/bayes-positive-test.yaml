title: A positive test for a rare disease
question: >-
  Of all people, 0.8% have a certain cancer. A test is positive for 98% of those who have it, and
  for 3% of those who do not. A patient's test is positive. Find the MAP hypothesis, and the
  probability that the patient has the cancer.
method: bayes
priors: {cancer: 0.008, healthy: 0.992}
likelihoods: {cancer: 0.98, healthy: 0.03}
note: The figures are from Mitchell's Machine Learning.
