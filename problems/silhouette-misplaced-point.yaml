title: Three clusters and a misplaced point
question: >-
  Seven points are in the clusters {A, B, C}, {D, E} and {F, G}. Using Manhattan distance, find each
  point's silhouette and their mean. Which point is in the wrong cluster?
method: silhouette
metric: manhattan
data: {A: [1, 1], B: [2, 1], C: [5, 3], D: [6, 4], E: [7, 2], F: [2, 7], G: [3, 9]}
clusters: [[A, B, C], [D, E], [F, G]]
