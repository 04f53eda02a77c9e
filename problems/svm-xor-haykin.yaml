# Data from Haykin, Neural Networks and Learning Machines, chapter 6.
title: SVM for XOR with a polynomial kernel
question: >-
  Train a hard-margin SVM on the XOR points with the kernel (x·z + 1)². Give the multipliers and
  the margin.
method: svm
kernel: polynomial
degree: 2
data: [[-1, -1, -1], [-1, 1, 1], [1, -1, 1], [1, 1, -1]]
