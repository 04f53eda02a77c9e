title: SVM where the bias-input shortcut fails
question: >-
  Find the hyperplane with the widest margin, and classify (0, 2).
method: svm
positive: [[4, 5], [6, 6], [5, 7]]
negative: [[2, 1], [0, 1], [1, 0]]
query: [0, 2]
note: >-
  To see the shortcut worked in full, add --set working=augmented.
