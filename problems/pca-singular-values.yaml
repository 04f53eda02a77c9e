title: Variance explained, from singular values
question: >
  A centred table with four features has these singular values. How many principal components are
  needed to keep 90% of the variance?
method: pca
singular_values: [12, 6, 4, 2]
retain: 90%
