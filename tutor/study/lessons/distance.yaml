title: Distance measures
summary: Ways to say how far apart two points are
example: distance-euclidean-2d

before:
  - heading: The idea
    body:
      - >-
        KNN and every clustering method rest on one question: how alike are these two rows? Treat
        each row as a point, with one coordinate for each feature, and answer with a distance. A
        small distance means alike. A similarity runs the other way: large means alike.
      - >-
        There is more than one way to measure, and they can disagree about which point is nearest.
        So read which one the question asks for. If it does not say, use Euclidean distance.
    terms:
      feature, attribute: One measured property of a row, and so one coordinate of its point.
      similarity, proximity: >-
        A score that is large when two rows are alike, the reverse of a distance. Proximity is the
        word for either.

  - heading: Euclidean, Manhattan and Minkowski
    body:
      - Euclidean distance is the straight line that a ruler would measure. It suits measurements.
      - name: Euclidean
        rule: distance
        of: distance-euclidean-3d
        where:
          d: the distance between two points, $x$ and $y$
          x_i, y_i: their values of feature $i$
          Σ: add over all the features
      - >-
        Manhattan distance is the walk along a grid of streets. It suits counts and grids. Nothing
        is squared, so one large difference sways it less.
      - name: Manhattan
        rule: distance
        of: distance-manhattan-3d
      - Minkowski distance covers both, with $p = 1$ for Manhattan and $p = 2$ for Euclidean.
      - name: Minkowski
        rule: distance
        of: distance-minkowski
        where:
          p: the order; the higher it is, the more the largest difference counts
      - As $p$ grows without limit only the largest difference is left. That is Chebyshev distance.
      - name: Chebyshev
        rule: distance
        of: distance-euclidean-3d
        set: [metric=chebyshev]
    terms:
      Euclidean distance, L2: >-
        The straight-line distance: square the differences, add them and take the square root.
      Manhattan distance, city block, taxicab, L1: The sum of the absolute differences.
      Minkowski distance: >-
        The $p$-th root of the sum of the absolute differences, each raised to the power $p$.
      Chebyshev distance: The largest absolute difference in any one feature.

after:
  - heading: One pair of points, measured in three ways
    body:
      - {show: distance-euclidean-3d, as: Manhattan, set: [metric=manhattan], with: formulas}
      - {show: distance-euclidean-3d, as: Euclidean, with: formulas}
      - {show: distance-euclidean-3d, as: Minkowski, set: [metric=minkowski, p=3], with: formulas}
      - The higher the order, the smaller the distance, down to the largest single difference.

  - heading: Words, bits and categories
    body:
      - >-
        Hamming distance lines up two strings of equal length and counts the places where they
        differ. Use it for yes/no features and for categories, which cannot be subtracted. Some
        libraries divide the count by the length.
      - {show: distance-hamming, as: Two words, with: table}
      - >-
        Jaccard distance is for sets, often written as bits with a 1 for each item present. It
        ignores what both lack: two shoppers are not alike just because neither bought a canoe.
      - name: Jaccard
        rule: [similarity, distance]
        of: distance-jaccard-scipy
        where:
          sim: the similarity
      - Tanimoto distance extends it to numbers.
      - name: Tanimoto
        rule: [similarity, distance]
        of: distance-jaccard-scipy
        set: [metric=tanimoto]
        where:
          x·y: the dot product, $Σx_i y_i$
    terms:
      Hamming distance: The number of places at which two strings of equal length differ.
      Jaccard distance, Jaccard index, Jaccard similarity: >-
        Jaccard similarity is the number of items in both sets over the number in either. The
        distance is 1 minus that.
      Tanimoto distance: Jaccard distance, extended from bits to any numbers by dot products.
      dot product: Multiply two vectors coordinate by coordinate, and add the products.

  - heading: Direction and spread
    body:
      - >-
        Cosine distance compares directions and ignores length, so a short text is near a long one
        on the same subject. Correlation distance is the same once each point has had its own mean
        taken away.
      - name: Cosine
        rule: [similarity, distance]
        of: distance-cosine-documents
        where:
          ‖x‖: the length of $x$, $√{x·x}$
      - >-
        Mahalanobis distance allows for how the data spreads. A step in a direction where the data
        varies a lot counts for little.
      - name: Mahalanobis
        rule: distance
        of: distance-mahalanobis-five-people
        where:
          S^{−1}: the inverse of the data's covariance matrix, here taken over $n − 1$
    terms:
      cosine distance, cosine similarity: >-
        Cosine similarity is the cosine of the angle between two vectors. The distance is 1 minus
        that.
      correlation distance: 1 minus the correlation between two points' coordinates.
      Mahalanobis distance: >-
        Distance in units of the data's own spread, allowing for features that vary together.
      covariance, covariance matrix: >-
        How two features vary together. Over the $n$ rows, add the products of their differences
        from their means, and divide by $n − 1$. Some courses divide by $n$, as EM does. The matrix
        holds it for every pair, with the variances on its diagonal.

  - heading: Very many features
    body:
      - >-
        Each feature adds its own small difference to every distance. With very many, the nearest
        point can be hardly nearer than the farthest. So leave out features that have no bearing.
    terms:
      curse of dimensionality: >-
        With very many features, points become sparse and about equally far apart, so that methods
        which rest on distance do badly.

  - heading: What makes a distance a metric
    body:
      - - It is never negative, and $d(x, y) = 0$ exactly when $x = y$.
        - It is symmetric, so $d(x, y) = d(y, x)$.
        - >-
          No detour is a short cut: $d(x, z) ≤ d(x, y) + d(y, z)$, the triangle inequality.
      - >-
        Euclidean, Manhattan, Chebyshev and Hamming distance are metrics, and so is Minkowski when
        $p ≥ 1$. Squared Euclidean and cosine distance can break the triangle inequality.
      - {show: distance-triangle-fails, as: Squared distance put to the test}
    terms:
      triangle inequality: Going from $x$ to $z$ by way of $y$ is never shorter than going straight.
      metric properties, symmetry, non-negativity: >-
        A metric is never negative, is 0 only from a point to itself, is the same both ways, and
        keeps the triangle inequality.

mistakes:
  - Stopping at the sum of squares, and forgetting the square root.
  - Keeping the signs in Manhattan distance, so that differences cancel.
  - Counting the places that match for Hamming distance.
  - Giving the cosine or Jaccard similarity when the distance was asked for.
strengths:
  - One number compares two rows, however many features they have.
  - KNN, k-medoids and DBSCAN work with whichever distance you choose.
weaknesses:
  - >-
    A feature with a wide range drowns the others. Scale first: `tutor explain scaling`.
  - >-
    Not every method takes every distance. Ward's method needs Euclidean distance, and k-means is
    built for it: a mean is no use with Hamming distance.
  - With very many features, all points can come to be about equally far apart.
uses:
  - Finding neighbours, forming clusters, searching for similar items and spotting outliers.
next:
  tutor solve distance-minkowski: see a root of a higher order
  tutor practice distance: work a fresh problem
  tutor explain knn: put distances to use
