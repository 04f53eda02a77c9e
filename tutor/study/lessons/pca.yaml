title: Principal component analysis
summary: Fewer features, along the directions in which the data varies most
example: pca-two-to-one

before:
  - heading: The idea
    terms:
      principal component: >-
        A direction in which the data varies most, at right angles to the components before it.
      dimensionality reduction: Describing each point with fewer numbers, while losing little.
      projection: A point's position along a direction, measured from the mean.
    body:
      - >-
        When features rise and fall together, the points lie near a line. One number, the position
        along that line, then says almost as much as all the features did.
      - >-
        PCA turns the axes so that the first lies along the greatest spread. The next takes the
        greatest spread that is left, and so on. Drop the last axes, and little is lost.
      - picture: pca-divided-by-n
        as: Six points, with a long first axis and a short second one
  - heading: The formulas
    terms:
      eigenvector: A direction that a matrix stretches, but does not turn.
      eigenvalue: >-
        How much a matrix stretches an eigenvector. In PCA it is the variance along that direction.
      characteristic equation: The equation whose roots are a matrix's eigenvalues.
      explained variance: A component's eigenvalue, as a share of the sum of all the eigenvalues.
    body:
      - name: Components
        rule: [centred, covariance, eigenvalues, explained, components, projected]
        of: pca-two-to-one
        where:
          d: a point minus the mean $μ$
          S: the covariance matrix, with a row and a column for each feature
          T, D: its trace and determinant, when there are two features
          λ: an eigenvalue of $S$
          p: its share of the variance
          u: its eigenvector, which solves $(S − λI)u = 0$
          e: the principal component
          y: a point's projection
      - >-
        To check your work, add the eigenvalues: their sum is the trace, the sum of the features'
        variances. Both $e$ and $−e$ are right, but the projections change sign with it.

after:
  - heading: How many components to keep
    terms:
      scree plot: Each component's share of the variance, drawn in order.
      singular value: >-
        For centred data, the root of the sum of the squared projections onto one component.
    body:
      - >-
        Keep the fewest components whose shares add up to enough, or stop where the scree plot goes
        flat. If a question gives singular values, square them first.
      - show: pca-singular-values
        with: picture
        as: Four singular values
  - heading: Features in different units
    body:
      - >-
        Variance depends on units, so a feature with large numbers takes over the first component.
        Standardise first, and $S$ becomes the correlation matrix.
      - show: pca-standardised
        set: [scale=none]
        as: Height in metres and mass in kilograms, where the component is almost all mass
      - show: pca-standardised
        as: The same people after standardising, where both features count alike

mistakes:
  - Leaving the means in, for the covariances or for the projections.
  - Taking the diagonal of $S$ for its eigenvalues.
  - Starting from the smallest eigenvalue. The first component has the largest.
  - Projecting onto an eigenvector whose length is not 1.
  - Using singular values for the shares without squaring them.
strengths:
  - No other projection onto as many axes keeps more of the variance.
  - The new features are uncorrelated, and there is no random start.
weaknesses:
  - It finds only straight directions, and an outlier can turn them.
  - It ignores classes, so a dropped direction may be the one that separates them.
  - A component mixes all the features, and can be hard to explain.
uses:
  - Drawing data that has many features.
  - Compressing data, or removing noise, before another method is used.
next:
  tutor solve pca-covariance-matrix: See a matrix with three features worked
  tutor explain pca --set k=2: Keep both components
  tutor practice pca: Work a fresh problem
  tutor quiz pca: Check the ideas
