# The data is from a widely copied tutorial example.
title: Loan default, with min-max scaling
question: Will a 48-year-old with a loan of 142,000 default? Use the single nearest customer.
method: knn
columns: [age, loan, default]
data:
  - [25, 40000, N]
  - [35, 60000, N]
  - [45, 80000, N]
  - [20, 20000, N]
  - [35, 120000, N]
  - [52, 18000, N]
  - [23, 95000, Y]
  - [40, 62000, Y]
  - [60, 100000, Y]
  - [48, 220000, Y]
  - [33, 150000, Y]
k: 1
scale: minmax
query: [48, 142000]
