questions:
  - id: written/pca-explain
    form: explain
    question: Explain principal component analysis (PCA), with an example.
    points:
      - PCA reduces the number of features, while keeping as much of the variance as it can. [1]
      - It subtracts the mean from each point, and finds the covariance matrix. [1]
      - >-
        The principal components are that matrix's unit eigenvectors, which are at right angles to
        each other. [1]
      - Each eigenvalue is the variance along its component, so those with the largest are kept. [1]
      - The new features are the projections of the centred points onto the kept components. [1]
    example: pca-two-to-one

  - id: written/pca-choose
    form: explain
    question: How do you choose the number of principal components? Explain with an example.
    points:
      - >-
        A component's share of the variance is its eigenvalue, divided by the sum of all the
        eigenvalues. [1]
      - >-
        If the singular values of the centred data are given, their squares take the place of the
        eigenvalues. [1]
      - >-
        From the largest down, keep the fewest components whose shares add up to a target, such as
        90%. [1]
      - Or draw the shares in a scree plot, and stop where it goes flat. [1]
    example: pca-singular-values

  - id: written/pca-algorithm
    form: algorithm
    question: Write the steps of PCA.
    algorithm: pca-two-to-one
    points:
      - >-
        With the $n$ centred points as the rows of $X$, $S = \frac{X^T X}{n - 1}$. Some courses
        divide by $n$. [1]
      - Keep the largest eigenvalues, until their shares add up to a target, such as 90%. [1]

  - id: written/pca-strengths
    form: strengths
    question: Give the advantages and disadvantages of PCA.
    points:
      - Fewer features make later methods faster, and let the data be drawn. [1]
      - The new features are uncorrelated. [1]
      - It finds only straight directions. [1]
      - It ignores classes, so a dropped direction may be the one that separates them. [1]
      - A component mixes all the features, so it can be hard to explain. [1]
      - It depends on the features' units, so they often have to be standardised first. [1]
