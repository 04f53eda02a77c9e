title: KNN from a matrix of distances
question: >-
  The matrix gives the distances between six songs. Predict the style of F from its 3 nearest
  neighbours.
method: knn
k: 3
matrix: |2
     A  B  C  D  E  F
  A  0
  B  3  0
  C  4  2  0
  D  8  7  6  0
  E  9  8  5  3  0
  F  7  5  4  6  2  0
classes: [folk, folk, folk, jazz, jazz, "?"]
