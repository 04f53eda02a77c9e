title: Predicting a value with weights
question: >-
  Estimate the target at height 157 and weight 54 from the 3 nearest rows, giving each the weight
  1/d².
method: knn-regression
k: 3
columns: [Height, Weight, Target]
data:
  - [150, 50, 1.5]
  - [155, 55, 1.2]
  - [160, 60, 1.8]
  - [161, 59, 2.1]
  - [158, 65, 1.7]
query: [157, 54]
weighting: inverse-square
note: >-
  The answer is often printed as 1.51, which is what the weights 1/d give. With 1/d² in both
  the numerator and the denominator, it is 1.34.
