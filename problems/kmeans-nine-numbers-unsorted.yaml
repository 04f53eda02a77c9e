title: Nine numbers in no order
question: >-
  Split these nine numbers into two clusters by k-means, starting from the centroids 4
  and 11.
method: kmeans
data: [2, 4, 10, 12, 3, 20, 30, 11, 25]
centroids: [4, 11]
note: >-
  Printed solutions often show 13 and 5 in the final clusters. Neither is in the data;
  they are misprints for 3 and 25.
