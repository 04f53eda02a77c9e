title: The elbow method
summary: Choose k where one more cluster stops helping much
example: elbow-three-corners

before:
  - heading: The idea
    body:
      - >-
        k-means needs to be told $k$. You cannot just pick the $k$ with the tightest clusters: more
        clusters always fit better, until each point is a cluster of its own and the error is 0.
      - >-
        So plot the error against $k$. It drops steeply while each new cluster separates real groups,
        and gently once a new cluster only cuts a group in two. That bend is the elbow.
    terms:
      elbow curve, elbow point, choosing k: >-
        The plot of SSE against $k$. The $k$ at its bend is a fair number of clusters.

  - heading: The formula
    body:
      - name: Error
        rule: sse
        of: elbow-three-corners
        where:
          SSE: the sum of squared errors, also called inertia
          x, M: each point, and the centroid of its cluster
      - >-
        In an exam you judge the bend by eye. To make it a rule, plot the logarithm of the SSE, so
        that the first large fall does not hide the later ones. Draw the straight line, or chord,
        from the curve's first point to its last, and take the $k$ that lies farthest below it.

mistakes:
  - Choosing the $k$ with the lowest SSE, which is just the largest one tried.
  - Choosing the $k$ before the last big drop. The elbow is where that drop lands.
  - Trusting one run for each $k$. A poor start puts a false bump in the curve.
strengths:
  - It is quick, needs no labels, and shows its evidence in one picture.
weaknesses:
  - Many curves have no clear bend, and the chord's choice depends on the largest $k$ tried.
  - It shares the liking of k-means for round clusters.
uses:
  - Deciding how many customer segments, colours or depots are worth having.
next:
  tutor practice elbow: work a fresh problem
  tutor explain silhouette: get a second opinion on k
