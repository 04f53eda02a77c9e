title: Medium or longer, by a weighted vote
question: Classify height 157 and weight 54 from the 3 nearest rows, giving each the weight 1/d².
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
weighting: inverse-square
note: >-
  This is often printed with 0.199 against 0.046, which comes of rounding the distances first. The
  class is the same.
