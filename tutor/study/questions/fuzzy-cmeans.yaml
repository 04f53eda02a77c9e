topic: fuzzy-cmeans
questions:
  - id: fuzzy-cmeans-sum
    question: >-
      In fuzzy c-means with three clusters, a point has memberships 0.5 and 0.2 in the first two.
      What is its third?
    answer: 0.3
    wrong: [0.35, 0.7, 0.1]
    reason: A point's memberships add up to 1 over the clusters.

  - id: fuzzy-cmeans-centre
    question: How does fuzzy c-means, with fuzziness m, compute a cluster's centre?
    answer: As a mean of all points, weighted by membership to the power m
    wrong:
      - As the plain mean of the points with membership above one half
      - As the plain mean of the points that are nearest to it
      - As a mean of all points, weighted by distance to the power m
    reason: Every point pulls on every centre, and those with high membership pull hardest.

  - id: fuzzy-cmeans-equal
    question: >-
      A point is equally far from both centres of a two-cluster fuzzy c-means. What are its
      memberships?
    answer: 0.5 and 0.5
    wrong: [1 and 1, 1 and 0, 0.25 and 0.25]
    reason: Memberships depend only on the ratios of the distances, and they add up to 1.

  - id: fuzzy-cmeans-value
    question: >-
      With fuzziness m = 2, a point is at distance 1 from one centre and 2 from the only other. What
      is its membership of the nearer cluster?
    answer: 0.8
    wrong: [0.67, 0.5, 0.2]
    reason: With m = 2, memberships are in proportion to 1/d². That gives 1/(1 + 1/4) = 0.8.

  - id: fuzzy-cmeans-hard
    question: What happens to fuzzy c-means as the fuzziness m falls towards 1?
    answer: Memberships approach 0 or 1, as in k-means
    wrong:
      - Memberships even out, and the clusters blur
      - The centres all move to the overall mean
      - The number of clusters falls towards 1
    reason: >-
      The nearest centre takes nearly all of each point. A large m does the opposite, and evens the
      memberships out.

  - id: fuzzy-cmeans-harden
    question: How is a fuzzy clustering usually turned into a hard one?
    answer: Each point goes where its membership is highest
    wrong:
      - Each point goes where its membership is lowest
      - Each point goes to the cluster with the most points
      - Each point goes to every cluster where it is above 0
    reason: The highest membership belongs to the nearest centre.
