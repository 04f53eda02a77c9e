title: Pass or fail from two marks
question: >-
  A student scores 6 in Maths and 8 in CS. Predict their result from the 3 nearest students.
method: knn
k: 3
columns: [Maths, CS, Result]
data:
  - [4, 3, Fail]
  - [6, 7, Pass]
  - [7, 8, Pass]
  - [5, 5, Fail]
  - [8, 8, Pass]
query: [6, 8]
