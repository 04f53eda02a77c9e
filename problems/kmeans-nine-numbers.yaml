title: Nine numbers and a new one
question: >-
  Split these nine numbers into two clusters by k-means, starting from the centroids 4
  and 12. Which cluster would the number 15 join?
method: kmeans
k: 2
data: [2, 3, 4, 10, 11, 12, 20, 25, 30]
centroids: [4, 12]
query: 15
