title: SVM for XOR with an RBF kernel
question: >-
  Train a hard-margin SVM on the XOR points with an RBF kernel and γ = 0.5, and classify (0.2,
  0.9).
method: svm
kernel: rbf
gamma: 0.5
positive: [[0, 1], [1, 0]]
negative: [[0, 0], [1, 1]]
query: [0.2, 0.9]
