title: Normal or underweight?
question: >-
  Someone is 170 cm tall and weighs 57 kg. Let their 3 nearest neighbours decide whether they are
  normal or underweight.
method: knn
k: 3
columns: [Height, Weight, Class]
data:
  - [167, 51, Underweight]
  - [182, 62, Normal]
  - [176, 69, Normal]
  - [173, 64, Normal]
  - [172, 65, Normal]
  - [174, 56, Underweight]
  - [169, 58, Normal]
  - [173, 57, Normal]
  - [170, 55, Normal]
query: [170, 57]
