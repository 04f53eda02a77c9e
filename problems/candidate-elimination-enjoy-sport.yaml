title: Days for a water sport
question: >-
  Use candidate elimination to learn on which days the sport is enjoyed. Give S and G after each
  row, list the version space, and let it vote on the four new days.
method: candidate-elimination
values:
  Sky: [Sunny, Cloudy, Rainy]
  Wind: [Strong, Light]
id: Example
data: |
  Example  Sky    AirTemp  Humidity  Wind    Water  Forecast  EnjoySport
  x1       Sunny  Warm     Normal    Strong  Warm   Same      Yes
  x2       Sunny  Warm     High      Strong  Warm   Same      Yes
  x3       Rainy  Cold     High      Strong  Warm   Change    No
  x4       Sunny  Warm     High      Strong  Cool   Change    Yes
query:
  - [Sunny, Warm, Normal, Strong, Cool, Change]
  - [Rainy, Cold, Normal, Light, Warm, Same]
  - [Sunny, Warm, Normal, Light, Warm, Same]
  - [Sunny, Cold, Normal, Strong, Warm, Same]
note: The table and the new days are from Mitchell's Machine Learning.
