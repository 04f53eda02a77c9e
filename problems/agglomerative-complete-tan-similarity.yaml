# Figures from an exercise in Tan, Steinbach and Kumar, Introduction to Data Mining.
title: Complete link from similarities
question: >-
  This matrix holds similarities, so a larger entry means a nearer pair. Merge the
  points by complete link, and give two clusters.
method: agglomerative
linkage: complete
k: 2
similarity:
  P1: [1.0, 0.1, 0.41, 0.55, 0.35]
  P2: [0.1, 1.0, 0.64, 0.47, 0.98]
  P3: [0.41, 0.64, 1.0, 0.44, 0.85]
  P4: [0.55, 0.47, 0.44, 1.0, 0.76]
  P5: [0.35, 0.98, 0.85, 0.76, 1.0]
