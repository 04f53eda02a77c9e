title: k-means clustering
summary: Group points around k means that move until they settle
example: kmeans-a1-c2

before:
  - heading: The idea
    body:
      - >-
        You have points with no labels, and want $k$ groups of similar ones: a bank's customers,
        say, so that each group can get its own offer. Each group, or cluster, is summed up by its
        mean, the centroid. With no labels to learn from, this is unsupervised learning.
      - >-
        If you knew the centroids, you would put each point with the nearest. If you knew the
        clusters, you would take their means. You know neither, so guess the centroids and do those
        two things in turn until nothing changes.
    terms:
      centroid, cluster centre, cluster center, mean: >-
        The mean of a group's points, taken one feature at a time. It need not be a data point.
      vector quantisation, vector quantization: >-
        Replacing each point by the nearest of a few centroids. k-means began as a way to compress
        signals like this.

  - heading: The formulas
    body:
      - name: Distance
        rule: distances
        of: kmeans-a1-c2
        where:
          d: the distance from a point to a centroid
          x_1, x_2: the point's two features; with more, add a square for each
          y_1, y_2: the centroid's
      - name: Centroid
        rule: centroids
        of: kmeans-a1-c2
        where:
          M: a cluster's centroid; add the points one feature at a time
      - The aim is tight clusters, which means a small sum of squared errors.
      - name: Error
        rule: sse
        of: kmeans-a1-c2
        where:
          ‖x − M‖: the distance from a point to its own centroid; add over all points
    terms:
      SSE, sum of squared errors, inertia, WCSS: >-
        The sum, over all points, of the squared distance to the point's own centroid.
      objective function, cost function: >-
        The quantity that a method tries to make small. For k-means it is the SSE.

after:
  - heading: When to stop
    body:
      - "Any of these ends the run:"
      - - No point changes cluster.
        - No centroid moves.
        - The number of iterations that the question allows is used up.
      - >-
        With Euclidean distance neither step can raise the SSE, and there are only so many ways to
        group the points, so k-means always settles. Here the last pass, which changes nothing,
        counts as an iteration.
    terms:
      convergence, stopping criteria: >-
        An algorithm has converged when another iteration would change nothing.
      iteration: One pass of k-means, made of distances, assignment and new means.

  - heading: The start matters
    body:
      - >-
        k-means settles on a local optimum, which need not be the best clustering. Here is one set of
        points from two starts. Compare the SSEs.
      - {show: kmeans-a1-c2, as: Where a good start ends}
      - {show: kmeans-a1-c2, as: Where a poor start ends, set: ["centroids=A2,A3,B2"], with: picture}
      - >-
        So run it from several starts and keep the lowest SSE. k-means++ helps too: it draws each
        starting centroid at random, favouring points that are far from those already drawn.
    terms:
      local optimum, local minimum: >-
        A solution that the algorithm's own steps cannot improve, though a better one may exist.
      k-means++, initialisation, initialization: >-
        k-means++ draws one starting centroid at random. A point's chance of being the next is in
        proportion to its squared distance from the nearest one so far, which spreads them out.

mistakes:
  - Counting the old centroid as one more point in the new mean.
  - Dividing by $k$, or by all the points. Divide by the number in that cluster.
  - Measuring from the old centroids after working out new ones.
  - Stopping before an assignment has repeated.
  - Breaking a tie in silence. Either cluster is right, but say which you chose.
strengths:
  - It is simple, and does well on round, separate clusters of like size.
  - It scales well. An iteration costs about points × clusters × features.
weaknesses:
  - You must choose $k$, and the result depends on the start.
  - An outlier drags a mean towards itself.
  - It cuts up long or curved clusters, and needs features that can be averaged.
uses:
  - Grouping customers, students' results, patients or search results.
  - Cutting down an image's colours, and placing hubs in a network of sensors.
next:
  tutor solve kmeans-nine-numbers --step: follow one in a single dimension
  tutor practice kmeans: work a fresh problem
  tutor explain elbow: choose k
  tutor explain kmedoids: cope with outliers
