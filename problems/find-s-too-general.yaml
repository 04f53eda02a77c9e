title: A hypothesis that covers a negative row
question: >-
  Use Find-S to learn which drinks a customer orders again. Does the result fit every row?
method: find-s
header: true
data: |
  Drink   Served  Size   Sugar  Again
  Tea     Iced    Large  Much   No
  Tea     Hot     Small  Some   Yes
  Tea     Hot     Large  Some   Yes
  Coffee  Hot     Small  Some   No
  Coffee  Iced    Small  Some   Yes
