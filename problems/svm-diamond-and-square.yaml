title: SVM between a square and a diamond
question: >-
  Find the support vectors, the weight vector and the bias of the hyperplane that best separates
  the two classes.
method: svm
positive: [[3, 1], [3, -1], [5, 1], [5, -1]]
negative: [[1, 0], [0, 1], [0, -1], [-1, 0]]
note: >-
  The sum of the vectors is sometimes printed as (1, 0, −3). Its last part is −3.5 + 0.75 + 0.75
  = −2, so the line is x₁ = 2.
