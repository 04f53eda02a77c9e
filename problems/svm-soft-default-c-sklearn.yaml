# Data from scikit-learn's issue tracker, number 18606.
title: Soft-margin SVM on three points
question: >-
  Train a linear SVM with C = 1 on these three points. Give w, b and each point's slack.
method: svm
c: 1
data: [[1.5, 2.5, 1], [2.5, 1.5, 1], [2.5, 2.5, -1]]
note: >-
  A line does separate these points, but at C = 1 slack is so cheap that the best one
  misclassifies P3. A large c gives the hard margin.
