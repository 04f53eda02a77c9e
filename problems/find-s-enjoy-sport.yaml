title: Days for a water sport, by Find-S
question: >-
  Use Find-S to learn on which days the sport is enjoyed. Give the hypothesis after each row, and
  use the last one to classify the two new days.
method: find-s
id: Example
data: |
  Example  Sky    AirTemp  Humidity  Wind    Water  Forecast  EnjoySport
  x1       Sunny  Warm     Normal    Strong  Warm   Same      Yes
  x2       Sunny  Warm     High      Strong  Warm   Same      Yes
  x3       Rainy  Cold     High      Strong  Warm   Change    No
  x4       Sunny  Warm     High      Strong  Cool   Change    Yes
query:
  - [Sunny, Warm, Normal, Strong, Cool, Change]
  - [Sunny, Cold, Normal, Strong, Warm, Same]
note: The table is from Mitchell's Machine Learning.
