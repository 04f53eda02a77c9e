title: Scores from a table of counts
question: >-
  Twenty news stories have been put into three clusters. The table counts the stories on each topic in
  each cluster. Find the purity, the Jaccard index and the entropy of the clustering.
method: rand-index
counts: |
  cluster  sport  money  science
  c1       6      1      1
  c2       1      4      0
  c3       0      2      5
ask: [purity, jaccard, entropy]
