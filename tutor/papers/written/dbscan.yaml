questions:
  - id: written/dbscan-explain
    form: explain
    question: Explain DBSCAN and its core, border and noise points, with an example.
    points:
      - 'A point''s neighbourhood is every point within the radius $ε$ of it, counting itself. [1]'
      - A core point has at least MinPts points in its neighbourhood. [1]
      - A border point is not core, but is in the neighbourhood of a core point. [1]
      - Every other point is noise. [1]
      - 'Core points within $ε$ of each other are in the same cluster. [1]'
      - >-
        A border point joins the cluster of a core point that reaches it, but does not extend
        it. [1]
    example: dbscan-two-clusters

  - id: written/dbscan-algorithm
    form: algorithm
    question: Write the DBSCAN algorithm.
    algorithm: dbscan-two-clusters
    points:
      - >-
        The inputs are the radius $ε$ and MinPts. A point's neighbours are all the points within $ε$
        of it, counting itself. [1]

  - id: written/dbscan-parameters
    form: define
    question: What are the parameters of DBSCAN, and how do you choose them?
    points:
      - 'The radius $ε$ sets the size of a point''s neighbourhood. [1]'
      - MinPts is the number of points that a neighbourhood must hold to make a core point. [1]
      - 'If $ε$ is too small, most points are noise. If it is too large, clusters run together. [1]'
      - >-
        A common rule is to set MinPts above the number of features, and higher still when the data
        is noisy. [1]
      - >-
        To pick $ε$, plot in order the radius that would make each point a core point (the
        k-distance graph), and take the radius at the bend. [1]

  - id: written/dbscan-kmeans
    form: compare
    question: Compare DBSCAN and k-means.
    needs: [kmeans]
    points:
      - >-
        k-means needs the number of clusters. DBSCAN needs $ε$ and MinPts, and finds the number
        itself. [1]
      - k-means prefers round clusters. DBSCAN finds clusters of any shape. [1]
      - k-means puts every point in a cluster. DBSCAN leaves outliers out as noise. [1]
      - >-
        k-means depends on its start. In DBSCAN, only a border point between clusters depends on the
        order of the points. [1]
      - DBSCAN does badly when clusters differ much in density, since it has one radius for all. [1]
