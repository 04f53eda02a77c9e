title: Train a centroid classifier, then test it
question: >-
  Find the centroids from seeds A to F. Classify G to J with them, and score the result, taking
  oat as positive.
method: nearest-centroid
columns: [Length, Width, Seed]
data:
  A: [2, 1, oat]
  B: [4, 1, oat]
  C: [3, 4, oat]
  D: [6, 5, rye]
  E: [8, 4, rye]
  F: [7, 9, rye]
  G: [3, 3, oat]
  H: [6, 4, oat]
  I: [8, 7, rye]
  J: [5, 6, rye]
test: [G, H, I, J]
