title: The objective after one iteration
question: >-
  Make one iteration of fuzzy c-means with m = 2, from the centroids 2 and 8. Then find the objective J
  from those memberships and the new centroids.
method: fuzzy-cmeans
data: 1, 4, 6, 11
centroids: 2, 8
iterations: 1
ask: objective
