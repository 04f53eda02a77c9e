title: Diabetes from BMI and age
question: >-
  A patient has a BMI of 43.6 and is 40 years old. Predict Sugar (1 for diabetic) from the 3
  nearest patients.
method: knn
k: 3
columns: [BMI, Age, Sugar]
data:
  - [33.6, 50, 1]
  - [26.6, 30, 0]
  - [23.4, 40, 0]
  - [43.1, 67, 0]
  - [35.3, 23, 1]
  - [35.9, 67, 1]
  - [36.7, 45, 1]
  - [25.7, 46, 0]
  - [23.3, 29, 0]
  - [31, 56, 1]
query: [43.6, 40]
note: >-
  This is often printed with the single nearest row deciding. With k = 3 all three vote; here the
  class is the same.
