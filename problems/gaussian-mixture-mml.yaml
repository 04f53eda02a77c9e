# The figures are from Deisenroth, Faisal and Ong, Mathematics for Machine Learning, ch. 11.
title: Three Gaussians, one iteration of EM
question: >-
  Fit three Gaussians to these seven numbers. Start with the means −4, 0 and 8, the variances 1, 0.2
  and 3, and equal priors, and run one iteration of EM.
method: gaussian-mixture
data: [-3, -2.5, -1, 0, 2, 4, 5]
k: 3
means: [-4, 0, 8]
variances: [1, 0.2, 3]
priors: [1/3, 1/3, 1/3]
iterations: 1
