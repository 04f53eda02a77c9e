topic: kmeans
questions:
  - id: kmeans-kind
    question: What kind of learning is k-means?
    answer: Unsupervised learning
    wrong: [Supervised learning, Reinforcement learning, Semi-supervised learning]
    reason: It uses only the features of the points. No label or reward is involved.

  - id: kmeans-k
    question: What does the k in k-means count?
    answer: The clusters
    wrong: [The neighbours, The iterations, The features]
    reason: There are k clusters, each with one mean. In KNN the same letter counts neighbours.

  - id: kmeans-objective
    question: What does k-means try to make small?
    answer: The sum of squared distances from points to their centroids
    wrong:
      - The sum of squared distances from each centroid to the others
      - The largest distance between two of the centroids
      - The largest distance between two points of a cluster
    reason: >-
      That sum is the SSE, or inertia. Both the assignment step and the update step can only lower
      it or leave it alone.

  - id: kmeans-assign
    question: >-
      The centroids are 3 and 12. Which clusters does the assignment step make of 1, 6, 8 and 20?
    answer: "{1, 6} and {8, 20}"
    wrong:
      - "{1, 6, 8} and {20}"
      - "{1} and {6, 8, 20}"
      - "{1, 8} and {6, 20}"
    reason: >-
      The midpoint of the centroids is 7.5. Values below it are nearer to 3, and values above it are
      nearer to 12.

  - id: kmeans-update
    question: A cluster with centroid 2 now holds the points 3, 4 and 11. What is its new centroid?
    answer: 6
    wrong: [5, 4, 7]
    reason: >-
      It is the mean of the points, (3 + 4 + 11)/3 = 6. The old centroid is not one of the points,
      so it is not counted.

  - id: kmeans-sse
    question: What is the SSE of the cluster {2, 4, 9} about its mean?
    answer: 26
    wrong: [8, 13, 8.67]
    reason: The mean is 5, and 3² + 1² + 4² = 26. The distances are squared before they are added.

  - id: kmeans-stop
    question: Which of these shows that k-means has converged?
    answer: An iteration leaves every point in the same cluster
    wrong:
      - All the clusters have the same number of points
      - Every centroid has landed on a data point
      - The SSE is lower than in the iteration before
    reason: >-
      The same clusters give the same means, which give the same clusters again. Nothing more can
      change.

  - id: kmeans-optimum
    question: What is true of the clustering that k-means converges to?
    answer: It is a local optimum, and a better one may exist
    wrong:
      - It is the global optimum, and has the lowest SSE
      - It has clusters of equal size, or nearly so
      - It is the same whichever centroids it began with
    reason: >-
      No step may make the SSE worse, so the run can settle in a poor arrangement that neither step
      improves.

  - id: kmeans-two-runs
    question: >-
      Two runs of k-means on the same data, with the same k, give different clusters. What is the
      likely cause?
    answer: They began from different centroids
    wrong:
      - They updated the centroids in a different order
      - The mean of a cluster is not unique
      - One of them let the SSE rise for a while
    reason: >-
      Different starts can lead to different local optima. It is usual to run it several times and
      keep the lowest SSE.

  - id: kmeans-monotone
    question: How does the SSE behave from one iteration of standard k-means to the next?
    answer: It falls or stays the same
    wrong: [It rises or stays the same, It rises and then falls, It falls and then rises]
    reason: >-
      Moving a point to a nearer centroid cannot raise it, and neither can moving a centroid to its
      cluster's mean.

  - id: kmeans-outlier
    question: Why is k-means sensitive to outliers?
    answer: One far point can drag a mean a long way
    wrong:
      - One far point can stop it from converging
      - It can leave an outlier without a cluster
      - Each outlier adds one to the value of k
    reason: >-
      Every point counts in its cluster's mean, and squared distance gives far points a large say.

  - id: kmeans-shape
    question: Which clusters does k-means find most reliably?
    answer: Round, well separated and of similar size
    wrong:
      - Long, winding and of different spread
      - Ring-shaped, nested and of equal density
      - Round, touching and of different spread
    reason: >-
      Each point goes to the nearest centre, so the clusters are cut apart by straight boundaries.

  - id: kmeans-cost
    question: >-
      With n points, k clusters and d features, the work in one iteration of k-means is proportional
      to what?
    answer: n·k·d
    wrong: [n²·d, n²·k², k·d·log n]
    reason: >-
      Each of the n points is measured against k centroids, over d features. That is why k-means
      scales to large data.

  - id: kmeans-plus-plus
    question: How does k-means++ choose each starting centroid after the first?
    answer: At random, favouring points far from those chosen
    wrong:
      - At random, favouring points near to those chosen
      - At random, with every point equally likely
      - As the mean of the points not yet chosen
    reason: >-
      A point's chance is proportional to its squared distance from the nearest chosen centroid,
      which spreads the start out.

  - id: kmeans-new-point
    question: After k-means has finished, how is a new point given a cluster?
    answer: It joins the cluster with the nearest centroid
    wrong:
      - It joins the cluster of its nearest data point
      - It joins the cluster with the most points
      - It joins the cluster with the fewest points
    reason: The centroids stand for the clusters, so the rule is the same as in the assignment step.

  - id: kmeans-quantise
    question: k-means is used to cut a photograph down to 16 colours. What are those 16 colours?
    answer: The centroids of the clusters of pixels
    wrong:
      - The commonest colours in the photograph
      - The colours of the first 16 pixels
      - The colours farthest from the centroids
    reason: >-
      Each pixel is replaced by the centroid of its cluster. This use is called vector quantisation.

  - id: kmeans-limit
    question: Which rule can stop k-means while points are still changing cluster?
    answer: A limit on the iterations is reached
    wrong:
      - No centroid has moved in the last iteration
      - The assignment is the same as the one before
      - Every point is nearest to its own cluster's mean
    reason: The other three all say that the run has settled. A limit only bounds the time it takes.
