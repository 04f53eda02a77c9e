title: The components of a 3 × 3 covariance matrix
question: >
  Find the eigenvalues of this covariance matrix. How many principal components keep 90% of the
  variance, and what are they?
method: pca
covariance:
  - [1, -2, 0]
  - [-2, 5, 0]
  - [0, 0, 2]
retain: 90%
note: The matrix is from Johnson and Wichern, Applied Multivariate Statistical Analysis.
