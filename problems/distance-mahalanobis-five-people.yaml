# The data is from a widely copied tutorial example.
title: Mahalanobis distance from the mean
question: >-
  Five people's height, score and age are given. By Mahalanobis distance, how far is a sixth, (66,
  640, 44), from their mean?
method: distance
metric: mahalanobis
columns: [height, score, age]
data:
  - [64, 580, 29]
  - [66, 570, 33]
  - [68, 590, 37]
  - [69, 660, 46]
  - [73, 600, 55]
query: [66, 640, 44]
