topic: silhouette
questions:
  - id: silhouette-value
    question: >-
      A point's mean distance to the rest of its own cluster is 2. Its mean distance to the nearest
      other cluster is 8. What is its silhouette?
    answer: 0.75
    wrong: [0.25, 0.60, 3]
    reason: s = (b − a)/max(a, b) = (8 − 2)/8 = 0.75.

  - id: silhouette-range
    question: What range of values can a silhouette take?
    answer: From −1 to 1
    wrong:
      - From 0 to 1
      - From 0 upwards, with no limit
      - From −1 to 0
    reason: The difference b − a is divided by the larger of the two, so its size is at most 1.

  - id: silhouette-negative
    question: What does a negative silhouette say about a point?
    answer: On average it is nearer to another cluster than to its own
    wrong:
      - On average it is nearer to its own cluster than to any other
      - It lies on the negative side of its own cluster's centroid
      - It belongs to the smallest cluster in the clustering
    reason: It has b below a, which suggests that it is in the wrong cluster.

  - id: silhouette-b
    question: >-
      A point's mean distances to the three other clusters are 5, 7 and 12. Which value is b in its
      silhouette?
    answer: 5
    wrong: [8, 12, 7]
    reason: >-
      b is the mean distance to the nearest other cluster, which is the point's second-best home.

  - id: silhouette-choose
    question: >-
      For k = 2, 3, 4 and 5 the mean silhouettes are 0.41, 0.68, 0.52 and 0.12. Which k do they
      favour?
    answer: 3
    wrong: [2, 4, 5]
    reason: >-
      A higher silhouette means tighter, better separated clusters. Unlike the SSE, it does not keep
      improving as k rises.

  - id: silhouette-zero
    question: Where does a point with a silhouette near 0 lie, in a cluster of many points?
    answer: About as close to another cluster as to its own
    wrong:
      - Right at the centre of a well separated cluster
      - Deep inside a cluster other than its own
      - About as close to the origin as to its centroid
    reason: Its a and b are almost equal, so it lies between two clusters.
