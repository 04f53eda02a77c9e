title: Four instances and a weighted vote
question: Classify (3, 7) from its 3 nearest instances, giving each the weight 1/d².
method: knn
k: 3
weighting: inverse-square
data:
  I1: [7, 7, 0]
  I2: [7, 4, 0]
  I3: [3, 4, 1]
  I4: [1, 4, 1]
query: [3, 7]
note: >-
  This is often printed with the largest single weight, 0.11, deciding. The weights of each class
  should be added up; here the class is the same.
