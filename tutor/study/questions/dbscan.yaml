topic: dbscan
questions:
  - id: dbscan-settings
    question: Which two settings does DBSCAN need?
    answer: A radius and a minimum number of points
    wrong:
      - A radius and the number of clusters
      - The number of clusters and their centres
      - A linkage rule and a height to cut at
    reason: They are eps and MinPts. The number of clusters comes out of the run.

  - id: dbscan-core
    question: What makes a point a core point?
    answer: At least MinPts points lie within eps of it
    wrong:
      - At most MinPts points lie within eps of it
      - It lies within eps of the mean of its cluster
      - It lies within eps of some other core point
    reason: Core points lie in dense regions, and clusters grow outwards from them.

  - id: dbscan-border
    question: >-
      A point has too few neighbours to be a core point, but one of them is a core point. What is
      it?
    answer: A border point
    wrong: [A noise point, A medoid, A cluster of its own]
    reason: >-
      It joins that core point's cluster, but the cluster does not grow any further through it.

  - id: dbscan-noise
    question: What does DBSCAN do with a point that is not core, and has no core point within eps?
    answer: It leaves it out of every cluster
    wrong:
      - It adds it to the nearest cluster
      - It makes it a cluster of its own
      - It widens eps until it has neighbours
    reason: Such a point is noise. Unlike k-means, DBSCAN need not place every point.

  - id: dbscan-count
    question: >-
      The points are 1, 2, 3 and 10, with eps = 1.5 and MinPts = 3. A point counts itself. Which are
      core points?
    answer: Only 2
    wrong:
      - 1, 2 and 3
      - 1 and 3
      - Only 10
    reason: >-
      2 has {1, 2, 3} within reach. 1 and 3 have two points each, so they are border points, and 10
      is noise.

  - id: dbscan-eps
    question: >-
      If eps is raised and MinPts stays the same, what happens to the number of noise points?
    answer: It falls or stays the same
    wrong: [It rises or stays the same, It does not change, It can either rise or fall]
    reason: >-
      Neighbourhoods only grow, so core points stay core, and whatever was within reach of one still
      is.

  - id: dbscan-densities
    question: Which data are hardest for DBSCAN?
    answer: Clusters of very different densities
    wrong:
      - Clusters that have curved shapes
      - Clusters with a few outliers around them
      - Clusters whose number is not known
    reason: >-
      One eps and one MinPts set a single threshold of density, which may lose the sparse clusters
      or join the dense ones.

  - id: dbscan-order
    question: >-
      With eps and MinPts fixed, what can depend on the order in which DBSCAN visits the points?
    answer: Which cluster a shared border point joins
    wrong:
      - Which of the points are core points
      - Which of the points are left over as noise
      - How many clusters are found
    reason: >-
      A border point within reach of two clusters goes to the one that reaches it first. The rest is
      fixed by the distances.
