title: A table of 0 and 1, with strict support
question: >-
  Each row shows which subjects a student takes. Find every set of subjects whose support is
  greater than 40%.
method: apriori
transactions: |
  ID  Art  Biology  Chemistry  Maths
  S1  0    1        1          1
  S2  1    0        0          1
  S3  0    1        1          1
  S4  1    1        1          0
  S5  0    0        1          1
min_support: 40%
strict_support: true
