topic: elbow
questions:
  - id: elbow-axes
    question: What does an elbow plot show?
    answer: The SSE against the number of clusters
    wrong:
      - The SSE against the iteration
      - The cluster sizes against the iteration
      - The accuracy against the iteration
    reason: k-means is run for each k in turn, and the final SSE of each is plotted.

  - id: elbow-read
    question: >-
      For k = 1 to 6 the SSE is 900, 480, 90, 75, 64 and 56. Which k does the elbow method suggest?
    answer: 3
    wrong: [2, 5, 6]
    reason: The SSE falls by about 400 twice, and then by 15 or less. The curve bends at k = 3.

  - id: elbow-lowest
    question: Why not simply choose the k with the lowest SSE?
    answer: The best SSE keeps falling as k rises
    wrong:
      - The best SSE keeps rising as k rises
      - The SSE cannot be computed for large k
      - The SSE does not depend on k
    reason: >-
      More centroids can always fit the points at least as closely, so that rule would end with a
      cluster for each point.

  - id: elbow-k-is-n
    question: What is the lowest possible SSE when k equals the number of points?
    answer: 0
    wrong: [1, The variance of the data, The number of points]
    reason: Each point can be its own centroid, so every distance is zero.

  - id: elbow-no-bend
    question: An elbow plot falls smoothly, with no clear bend. What is the fair conclusion?
    answer: The plot does not single out any k
    wrong:
      - The largest k tried is the right one
      - The data probably hold two clusters
      - k-means cannot have converged
    reason: >-
      The elbow is only a rule of thumb. Try another measure, such as the silhouette, or ask whether
      there are clusters at all.

  - id: elbow-inertia
    question: Some libraries plot inertia on an elbow curve. What is inertia?
    answer: The sum of squared distances to the nearest centroid
    wrong:
      - The number of iterations needed to converge
      - The distance that the centroids moved in all
      - The share of the points that never changed their cluster
    reason: Inertia is another name for the within-cluster SSE.
