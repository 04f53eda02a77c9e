title: Accuracy on the training rows
question: >-
  Classify each of the six rows by its 3 nearest rows, itself among them. What is the training
  accuracy?
method: knn
k: 3
test: training
columns: [Hours, Result]
data: {A: [1, fail], B: [2, fail], C: [4, pass], D: [8, fail], E: [9, pass], F: [11, pass]}
