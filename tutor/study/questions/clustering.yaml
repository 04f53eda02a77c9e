topic: clustering
questions:
  - id: clustering-unsupervised
    question: What makes clustering unsupervised?
    answer: It is given no target labels to learn from
    wrong:
      - It has no settings for a person to choose
      - It learns from rewards for its actions
      - It does not measure how good its result is
    reason: >-
      Clustering finds groups from the features alone. Supervised methods learn from rows whose
      answers are known.

  - id: clustering-aim
    question: What does a good clustering look like?
    answer: Small distances within clusters, large ones between
    wrong:
      - Large distances within clusters, small ones between
      - Small distances both within and between clusters
      - Large distances both within and between clusters
    reason: Points of one cluster should be alike, and points of different clusters unlike.

  - id: clustering-task
    question: Which of these is a clustering task?
    answer: Finding groups of shoppers with similar baskets
    wrong:
      - Forecasting tomorrow's highest temperature
      - Learning to spot spam from similar marked messages
      - Learning to play a game from wins and losses
    reason: >-
      Nobody supplies the groups of shoppers in advance. The others are regression, classification
      and reinforcement learning.

  - id: clustering-sentiment
    question: >-
      A model learns from reviews tagged positive or negative, and then tags new reviews. What kind
      of task is this?
    answer: Classification
    wrong: [Clustering, Regression, Reinforcement learning]
    reason: It learns from labelled examples, and its output is one of a fixed set of classes.

  - id: clustering-recommend
    question: A film service wants to recommend films. Which of these plans uses clustering?
    answer: Find kinds of viewer from what each has watched
    wrong:
      - Fit each viewer's ratings to the year of release
      - Reward the system each time a film is watched
      - Learn kinds of viewer from examples sorted by staff
    reason: >-
      Clustering finds the groups of like-minded viewers. The other plans are regression,
      reinforcement learning and classification.

  - id: clustering-intra
    question: What does intra-cluster distance describe?
    answer: How spread out the points of one cluster are
    wrong:
      - How far apart two different clusters are
      - How far a cluster lies from the origin
      - How far a centre moved in one iteration
    reason: Intra means within. Distance between clusters is inter-cluster distance.

  - id: clustering-features
    question: What is the smallest number of features on which points can be clustered?
    answer: One
    wrong: [Two, Three, One for each cluster]
    reason: >-
      One feature is enough to give distances: 1, 2, 20 and 21 fall into two clear groups.

  - id: clustering-soft
    question: >-
      A method says that a point belongs 0.8 to one cluster and 0.2 to another. What kind of
      clustering is this?
    answer: Soft
    wrong: [Hard, Divisive, Density-based]
    reason: >-
      Soft clustering gives degrees of membership. Hard clustering puts each point in exactly one
      cluster.

  - id: clustering-hard
    question: Which method puts each point wholly in one cluster at every iteration?
    answer: k-means
    wrong: [Fuzzy c-means, A Gaussian mixture fitted by EM, Soft k-means]
    reason: >-
      k-means gives each point to its nearest centroid alone. The others share a point among the
      clusters.

  - id: clustering-shapes
    question: >-
      The data form two interlocking crescents, with scattered noise. Which method suits them best?
    answer: DBSCAN
    wrong: [k-means, k-medoids, Fuzzy c-means]
    reason: >-
      DBSCAN follows dense regions of any shape and sets noise aside. The others favour round
      clusters about a centre.

  - id: clustering-nested
    question: >-
      You want to see groups within groups, at every level of detail, from one run. Which family of
      methods gives that?
    answer: Hierarchical clustering
    wrong: [Centroid-based partitioning, Fuzzy partitioning, Gaussian mixture models]
    reason: A hierarchy records every merge or split, so it can be cut at any level afterwards.

  - id: clustering-local-optima
    question: >-
      Which two methods both improve a starting guess step by step, and so can settle at a poor
      local optimum?
    answer: k-means and EM for a Gaussian mixture
    wrong:
      - k-means and single-link clustering
      - DBSCAN and EM for a Gaussian mixture
      - DBSCAN and single-link clustering
    reason: >-
      Both only ever improve on where they began, so the start matters. Single link and DBSCAN have
      no starting guess.

  - id: clustering-trees
    question: How could a decision tree be used to cluster rows that have no labels?
    answer: Split so that each leaf holds similar rows
    wrong:
      - Split so that the leaves are of similar size
      - Split so that the rows in a leaf differ most
      - Split so that the leaves are of equal depth
    reason: >-
      A tree can choose splits that reduce the spread of the features, which needs no labels. Its
      leaves are the clusters.

  - id: clustering-external
    question: Which measure of a clustering needs the true classes of the points?
    answer: The Rand index
    wrong: [The silhouette, The sum of squared errors, The mean cluster diameter]
    reason: >-
      The Rand index compares the clustering with a reference labelling. The others use distances
      alone.

  - id: clustering-image
    question: >-
      An image is segmented by colour with a clustering method. What are the points being clustered?
    answer: The pixels, described by their colour values
    wrong:
      - The colour channels, described by their brightness
      - The edges, described by their brightness
      - The pixels, described by their row and column
    reason: Pixels of similar colour fall into one cluster, wherever they lie, and make a segment.

  - id: clustering-density
    question: What does a density-based method take a cluster to be?
    answer: A crowded region with sparse space around it
    wrong:
      - The points that are nearest to one of k centres
      - A branch of a tree of merges
      - The points that share a class label
    reason: It follows connected crowded regions, so a cluster can have any shape.
