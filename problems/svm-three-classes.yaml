title: SVM for three classes, one against one
question: >-
  Train a hard-margin SVM for each pair of classes, and classify the three new points by their
  votes.
method: svm
data: |
  x1  x2  class
  0   0   a
  1   0   a
  0   1   a
  6   0   b
  7   1   b
  6   2   b
  3   7   c
  2   8   c
query: [[1, 1], [5, 1], [3, 5]]
