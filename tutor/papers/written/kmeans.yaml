questions:
  - id: written/kmeans-explain
    form: explain
    question: Explain k-means clustering, with an example.
    points:
      - 'k-means divides unlabelled points into $k$ clusters, each represented by a centroid. [1]'
      - 'It starts from $k$ chosen centroids, often data points picked at random. [1]'
      - Each point is assigned to its nearest centroid. [1]
      - Each centroid then moves to the mean of its points. [1]
      - These two steps repeat until no point changes cluster. [1]
    example: kmeans-nine-numbers

  - id: written/kmeans-stopping
    form: explain
    question: Explain the stopping criteria of k-means, with an example.
    points:
      - It can stop when no point changes cluster. [1]
      - It can stop when no centroid moves, or none moves more than a small tolerance. [1]
      - It can stop when the sum of squared errors hardly falls. [1]
      - It can stop after a set number of iterations, though it may not have converged by then. [1]
    example: kmeans-height-weight

  - id: written/kmeans-objective
    form: explain
    question: Explain the objective function of k-means, with an example.
    points:
      - k-means tries to minimise the sum of squared errors (SSE), also called inertia. [1]
      - >-
        The SSE is $\sum ‖x - M‖^2$ over all the points, where $M$ is the centroid of the cluster of
        $x$. [1]
      - 'For the same data and the same $k$, a lower SSE means tighter clusters. [1]'
      - k-means reaches a local optimum of the SSE, which need not be the lowest possible. [1]
    example: kmeans-six-points

  - id: written/kmeans-algorithm
    form: algorithm
    question: Write the k-means algorithm.
    algorithm: kmeans-a1-c2

  - id: written/kmeans-start
    form: define
    question: >-
      Why can two runs of k-means give different clusters? How do you choose the initial centroids?
    points:
      - The starting centroids are usually chosen at random. [1]
      - k-means stops at a local optimum, and which one depends on the start. [1]
      - One remedy is to run it from several starts, and keep the result with the lowest SSE. [1]
      - >-
        Another is k-means++, which draws each new centroid with a chance in proportion to a point's
        squared distance from the nearest centroid so far. [1]

  - id: written/kmeans-strengths
    form: strengths
    question: What are the advantages and disadvantages of k-means?
    points:
      - It is simple to understand and to program. [1]
      - 'It scales well: with $n$ points and $d$ features, an iteration costs $O(nkd)$. [1]'
      - 'The number of clusters, $k$, must be chosen beforehand. [1]'
      - The result depends on the starting centroids. [1]
      - An outlier pulls a centroid towards itself. [1]
      - It prefers round clusters of similar size, and can cut up long or curved ones. [1]

  - id: written/kmeans-hierarchical
    form: compare
    question: Compare k-means and hierarchical (agglomerative) clustering.
    needs: [agglomerative]
    points:
      - >-
        k-means gives one flat set of clusters. Hierarchical clustering gives a tree of nested
        ones. [1]
      - 'k-means needs $k$ beforehand. A tree can be cut for any $k$ afterwards. [1]'
      - >-
        k-means depends on its start. Apart from ties, agglomerative clustering always gives the
        same tree. [1]
      - k-means can move a point to another cluster, but a merge is never undone. [1]
      - >-
        k-means suits large data. Agglomerative clustering usually keeps $O(n^2)$ distances, so it
        suits small data. [1]

  - id: written/kmeans-mean
    form: derive
    question: Show that the mean is the centre that minimises a cluster's sum of squared errors.
    points:
      - 'For a cluster of $n$ points with centre $M$, the error is $E = \sum ‖x - M‖^2$. [1]'
      - 'Its gradient with respect to $M$ is $-2 \sum (x - M)$. [1]'
      - 'Setting this to 0 gives $\sum x = nM$, so $M = \frac{\sum x}{n}$, the mean. [1]'
      - 'This is the minimum, because $E$ is convex in $M$. [1]'

  - id: written/kmeans-converges
    form: derive
    question: >-
      Show that k-means with Euclidean distance always converges. Assume that a point moves only to
      a strictly nearer centroid.
    points:
      - Moving a point to a nearer centroid lowers the sum of squared errors (SSE). [1]
      - >-
        Moving a centroid to its cluster's mean cannot raise the SSE, since the mean minimises
        it. [1]
      - >-
        So the SSE falls in every iteration that moves a point, and no earlier grouping can
        return. [1]
      - There are only finitely many ways to group the points, so it must stop. [1]
