title: Medium or longer, by a plain vote
question: Classify height 157 and weight 54 by a vote among the 3 nearest rows.
method: knn
k: 3
columns: [Height, Weight, Target]
data:
  - [150, 50, Medium]
  - [155, 55, Medium]
  - [160, 60, Longer]
  - [161, 59, Longer]
  - [158, 65, Longer]
query: [157, 54]
