title: SVM on points lifted to three dimensions
question: >-
  No line separates these classes. Give each point a third coordinate, x₁² + x₂², find the plane
  with the widest margin, and classify (0, 3).
method: svm
positive: [[2, 2], [2, -2], [-2, -2], [-2, 2]]
negative: [[1, 1], [1, -1], [-1, -1], [-1, 1]]
transform: [x1, x2, x1^2 + x2^2]
query: [0, 3]
