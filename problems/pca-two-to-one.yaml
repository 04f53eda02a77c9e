title: Four points, from two features to one
question: >
  Use PCA to reduce these four points to one dimension. Show the covariance matrix, its eigenvalues
  and the first principal component.
method: pca
columns: [X, Y]
data: [[4, 11], [8, 4], [13, 5], [7, 14]]
k: 1
