title: Who buys a computer? KNN on categories
question: >-
  Will a student of 30 or under, with a medium income and fair credit, buy a computer? Use the 5
  most similar rows. A match on income counts 2, and any other match 1.
method: knn
k: 5
metric: matching
feature_weights: [1, 2, 1, 1]
columns: [Age, Income, Student, Credit, Buys]
data:
  - [<=30, High, No, Fair, No]
  - [<=30, High, No, Excellent, No]
  - [31..40, High, No, Fair, Yes]
  - [">40", Medium, No, Fair, Yes]
  - [">40", Low, Yes, Fair, Yes]
  - [">40", Low, Yes, Excellent, No]
  - [31..40, Low, Yes, Excellent, Yes]
  - [<=30, Medium, No, Fair, No]
  - [<=30, Low, Yes, Fair, Yes]
  - [">40", Medium, Yes, Fair, Yes]
  - [<=30, Medium, Yes, Excellent, Yes]
  - [31..40, Medium, No, Excellent, Yes]
  - [31..40, High, Yes, Fair, Yes]
  - [">40", Medium, No, Excellent, No]
query: [<=30, Medium, Yes, Fair]
note: >-
  These values are often printed under the heading "distance". They are similarities, so the
  largest are the nearest.
