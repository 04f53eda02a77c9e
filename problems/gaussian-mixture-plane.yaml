title: Two Gaussians in the plane
question: >-
  Run one iteration of EM on these six points. Start with the means (2, 2) and (5, 4), the
  covariance matrix [[2, 1], [1, 2]] for both, and equal priors.
method: gaussian-mixture
data: {A: [1, 2], B: [2, 1], C: [3, 3], D: [4, 5], E: [5, 3], F: [6, 5]}
means: [[2, 2], [5, 4]]
covariances: [[2, 1], [1, 2]]
priors: [0.5, 0.5]
iterations: 1
