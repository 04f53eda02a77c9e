topic: pca
questions:
  - id: share
    question: The eigenvalues of a covariance matrix are 6, 3 and 1. What share of the variance does the first component have?
    answer: 0.6
    wrong: [0.1, 0.33, 0.78]
    reason: 6/(6 + 3 + 1) = 0.6. An eigenvalue is already a variance, so it is not squared.
  - id: largest-eigenvalue
    question: A covariance matrix has the rows (5, 2) and (2, 5). What is its largest eigenvalue?
    answer: 7
    wrong: [5, 10, 21]
    reason: (5 − λ)² − 4 = 0, so λ is 7 or 3. Their sum is the trace, 10, and their product is 21.
  - id: singular-values
    question: Centred data has the singular values 3 and 1. What share of the variance does the first component have?
    answer: 0.9
    wrong: [0.1, 0.5, 0.75]
    reason: Square them first. Then 9/(9 + 1) = 0.9.
  - id: projection
    question: The mean is (1, 2) and the first component is (0.6, 0.8). What is the projection of the point (4, 6)?
    answer: 5
    wrong: [7, 7.2, 9.4]
    reason: The centred point is (3, 4), and 3·0.6 + 4·0.8 = 5.
  - id: first-component
    question: Which direction is the first principal component?
    answer: The one with the greatest variance
    wrong:
      - The one that best separates the classes
      - The eigenvector with the smallest eigenvalue
      - The axis of the widest feature
    reason: It is the eigenvector with the largest eigenvalue, which is the variance along it. PCA never looks at classes.
  - id: sign
    question: One book gives a component as (0.6, −0.8), and another as (−0.6, 0.8). What differs in their results?
    answer: The signs of the projections onto it
    wrong:
      - The share of the variance
      - The order of the components
      - The sign of its eigenvalue
    reason: Both vectors lie along the same line. Each projection changes sign, and the variance stays the same.
  - id: standardise
    question: Why are features often standardised before PCA?
    answer: Large units would take over
    wrong:
      - It removes the correlation between features
      - Eigenvalues would otherwise be negative
      - The components would not be at right angles
    reason: Variance depends on units. A feature in grams has a million times the variance of the same one in kilograms.
  - id: trace
    question: What do the eigenvalues of a covariance matrix add up to?
    answer: The total of the features' variances
    wrong:
      - The determinant of the matrix
      - The number of rows in the data
      - The total of all the entries in the matrix
    reason: Turning the axes does not change the total variance, which is the trace. The determinant is their product.
