questions:
  - id: written/distance-euclidean
    form: explain
    question: Explain Euclidean distance, with an example.
    points:
      - It is the length of the straight line between two points. [1]
      - 'Its formula is $d = \sqrt{\sum (x_i - y_i)^2}$, where the sum is over the features. [2]'
      - It suits numeric features, such as measurements. [1]
      - A feature with a wide range can decide it alone, so such features are scaled first. [1]
    example: distance-euclidean-2d

  - id: written/distance-minkowski
    form: explain
    question: Explain Minkowski distance and its special cases, with an example.
    points:
      - 'Its formula is $d = (\sum |x_i - y_i|^p)^{1/p}$, where the order $p$ is at least 1. [2]'
      - 'With $p = 1$ it is Manhattan distance. [1]'
      - 'With $p = 2$ it is Euclidean distance. [1]'
      - >-
        As $p$ grows without limit, it becomes the largest absolute difference: Chebyshev
        distance. [1]
    example: distance-minkowski

  - id: written/distance-hamming
    form: explain
    question: Explain Hamming distance, with an example.
    points:
      - It is the number of places at which two strings differ. [1]
      - The two strings must have the same length. [1]
      - It suits yes/no features and categories, which cannot be subtracted. [1]
    example: distance-hamming

  - id: written/distance-metric
    form: define
    question: List the properties that a distance must have to be a metric.
    points:
      - 'It is never negative: $d(x, y) \ge 0$. [1]'
      - It is 0 exactly when the two points are the same. [1]
      - 'It is symmetric: $d(x, y) = d(y, x)$. [1]'
      - 'It obeys the triangle inequality: $d(x, z) \le d(x, y) + d(y, z)$. [1]'

  - id: written/distance-euclidean-manhattan
    form: compare
    question: Compare Euclidean and Manhattan distance. When would you choose each?
    points:
      - 'Euclidean distance is the straight line, $\sqrt{\sum (x_i - y_i)^2}$. [1]'
      - 'Manhattan distance is the path along the axes, $\sum |x_i - y_i|$. [1]'
      - For the same two points, Manhattan distance is never less than Euclidean distance. [1]
      - >-
        Euclidean distance squares each difference, so the largest one takes a bigger share of the
        total than in Manhattan distance. [1]
      - Euclidean distance suits measurements, and Manhattan distance suits counts and grids. [1]
