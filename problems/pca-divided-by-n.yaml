title: Six points, with covariances over n
question: >
  Find both principal components of these points, and their new coordinates. Use the population
  covariance.
method: pca
data: (2,1) (3,5) (4,3) (5,6) (6,7) (7,8)
deviation: population
