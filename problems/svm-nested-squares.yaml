title: SVM on nested squares, with a mapping
question: >-
  One class surrounds the other. Map the points with the given function, and find the hyperplane
  with the widest margin among the mapped points.
method: svm
positive: [[2, 2], [2, -2], [-2, -2], [-2, 2]]
negative: [[1, 1], [1, -1], [-1, -1], [-1, 1]]
transform:
  - 4 - x2 + abs(x1 - x2) if x1^2 + x2^2 > 2 else x1
  - 4 - x1 + abs(x1 - x2) if x1^2 + x2^2 > 2 else x2
note: >-
  The equation of the positive support vector is sometimes printed with −1 on its right. It
  needs +1, which is what gives the multipliers 4 and −7.
