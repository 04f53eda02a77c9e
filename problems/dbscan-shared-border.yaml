title: "DBSCAN: a border point between clusters"
question: >-
  Run DBSCAN on these numbers with ε = 3 and MinPts = 4. To which cluster does 7 belong?
method: dbscan
eps: 3
min_points: 4
data: [1, 2, 3, 4, 7, 10, 11, 12, 13]
