title: KNN on numbers and words together
question: >-
  Scale the age to run from 0 to 1, and let two words differ by 0 or 1. From the 3 nearest members
  by Euclidean distance, predict whether a member aged 30, on the basic plan and with no car,
  renews.
method: knn
k: 3
scale: minmax
data: |
  Age  Plan     Car  Renews
  20   basic    yes  no
  25   student  no   no
  40   family   yes  yes
  45   basic    no   yes
  60   family   no   yes
  70   basic    yes  no
  30   basic    no   ?
