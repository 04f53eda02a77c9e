title: The silhouette
summary: Score a clustering from the distances alone
example: silhouette-misplaced-point

before:
  - heading: The idea
    body:
      - >-
        With no true classes to check against, ask each point whether it is in the right place. Is it
        nearer, on average, to its own cluster than to the next best? Its silhouette says by how much.
      - >-
        Near 1, the point is well placed. Near 0, it lies between two clusters. Below 0, another
        cluster would suit it better. The mean over all the points scores the whole clustering.

  - heading: The formula
    body:
      - name: One point
        rule: s
        of: silhouette-misplaced-point
        where:
          s: one point's silhouette, from $−1$ to 1
          a: its mean distance to the other points of its own cluster
          b: its mean distance to the points of the nearest other cluster
      - >-
        For $b$, take the mean distance to each other cluster, and keep the smallest. A point that is
        alone in its cluster has $s = 0$. To choose $k$, cluster with several and keep the one with
        the highest mean silhouette.
    terms:
      cohesion, separation: >-
        Cohesion is how close a point is to its own cluster, $a$. Separation is how far it is from
        the nearest other cluster, $b$.
      silhouette coefficient, silhouette score: >-
        A point's ${b − a}/{max(a, b)}$, or the mean of that over all the points.

mistakes:
  - Counting the point's zero distance to itself in $a$.
  - Averaging over all the other clusters for $b$, or using just the nearest point.
  - Measuring to centroids. Both $a$ and $b$ are means of distances to points.
strengths:
  - It needs no labels, works with any distance, and shows which points are badly placed.
weaknesses:
  - It needs every pair's distance, and at least two clusters.
  - It favours compact clusters, so it can mark down a right answer with long or curved ones.
uses:
  - Choosing $k$, and comparing clusterings of the same data.
next:
  tutor practice silhouette: work a fresh problem
  tutor explain rand-index: score clusters against true classes
