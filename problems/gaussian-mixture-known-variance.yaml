title: EM for the means alone
question: >-
  These five numbers come from two equally likely Gaussians, each with standard deviation 2.
  Starting from 2 and 6, estimate the two means by two iterations of EM.
method: gaussian-mixture
data: [1, 2, 4, 7, 9]
means: [2, 6]
deviations: 2
priors: [0.5, 0.5]
fixed: [variances, priors]
iterations: 2
