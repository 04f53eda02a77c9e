title: Soft-margin SVM with an outlier
question: >-
  One positive point lies among the negative ones. Train a linear SVM with C = 1, say where each
  point lies in relation to the margin, and classify (4, 2).
method: svm
c: 1
positive: [[4, 1], [4, 3], [6, 2], [1, 2]]
negative: [[2, 1], [2, 3], [0, 1], [0, 3]]
query: [4, 2]
