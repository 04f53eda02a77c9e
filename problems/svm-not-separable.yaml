title: SVM on classes that no line separates
question: >-
  Is there a hard-margin linear SVM for these two classes? If there is, find it.
method: svm
positive: [[2, 2], [2, -2], [-2, -2], [-2, 2]]
negative: [[1, 1], [1, -1], [-1, -1], [-1, 1]]
