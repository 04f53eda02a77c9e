title: Ten test rows, ranked by score
question: >
  A classifier gives each test row a probability of being positive. Draw its ROC curve, and find the
  area under it.
method: roc
data: |
  Row  Class  Probability
  T1   P      0.90
  T2   P      0.80
  T3   N      0.70
  T4   P      0.60
  T5   P      0.55
  T6   N      0.54
  T7   N      0.53
  T8   N      0.51
  T9   P      0.50
  T10  N      0.40
positive_class: P
note: "The scores are from Han, Kamber and Pei, Data Mining: Concepts and Techniques."
