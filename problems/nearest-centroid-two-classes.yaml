title: Nearest centroid with two classes
question: Find the centroid of each class, and use them to classify (6, 5).
method: nearest-centroid
columns: [X, Y, Class]
data:
  - [3, 1, A]
  - [5, 2, A]
  - [4, 3, A]
  - [7, 6, B]
  - [6, 7, B]
  - [8, 5, B]
query: [6, 5]
