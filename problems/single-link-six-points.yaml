title: Single link on six points in the plane
question: >-
  Find the Euclidean distance between each pair of these points, merge them by single
  link, and draw the dendrogram.
method: agglomerative
linkage: single
data:
  P1: [0.4, 0.53]
  P2: [0.22, 0.38]
  P3: [0.35, 0.32]
  P4: [0.26, 0.19]
  P5: [0.08, 0.41]
  P6: [0.45, 0.3]
note: >-
  A common printed solution has d(P3, P4) = 0.13 and d(P4, P5) = 0.23, and so brings P4
  in second. These distances are 0.16 and 0.28, and P4 joins only after P2 and P5.
