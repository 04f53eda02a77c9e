questions:
  - id: written/fuzzy-cmeans-explain
    form: explain
    question: Explain fuzzy c-means clustering, with an example.
    points:
      - >-
        Each point has a membership $u$ of each cluster, from 0 to 1, and its memberships add up to
        1. [1]
      - 'The fuzziness $m$ is above 1, and a larger $m$ makes the memberships more even. [1]'
      - >-
        Each centroid is a weighted mean of all the points,
        $M = \frac{\sum (u^m \cdot x)}{\sum u^m}$. [1]
      - >-
        With $m = 2$, a point's memberships are in proportion to $1/d^2$, where $d$ is its distance
        to each centroid. [1]
      - The centroids and memberships are updated in turn, until they hardly change. [1]
    example: fuzzy-cmeans-four-points

  - id: written/fuzzy-cmeans-algorithm
    form: algorithm
    question: Write the fuzzy c-means algorithm.
    algorithm: fuzzy-cmeans-four-points
    points:
      - >-
        The number of clusters and the fuzziness $m > 1$ are chosen first. A centroid is
        $M = \frac{\sum (u^m \cdot x)}{\sum u^m}$, where $u$ is each point's membership. [1]
      - >-
        A point's memberships are in proportion to $(1/d)^{2/(m - 1)}$, where $d$ is its distance to
        each centroid, and add up to 1. [1]
      - >-
        The objective is $J = \sum (u^m \cdot d^2)$, over all the points and clusters. Lower is
        better. [1]

  - id: written/fuzzy-cmeans-kmeans
    form: compare
    question: Compare fuzzy c-means and k-means.
    needs: [kmeans]
    points:
      - k-means puts each point in one cluster. Fuzzy c-means gives it a share in every cluster. [1]
      - >-
        A k-means centroid is the mean of its own points. A fuzzy centroid is a weighted mean of all
        the points. [1]
      - >-
        Fuzzy c-means has one more setting, the fuzziness $m$. With $m$ near 1, it acts like
        k-means. [1]
      - Both need the number of clusters, and both can stop at a local optimum. [1]
