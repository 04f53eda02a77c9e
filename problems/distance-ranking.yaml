title: Rank rows by their distance from a query
question: >-
  Scale each document's word counts to length 1. Then rank the documents by their Euclidean
  distance from the query, nearest first.
method: distance
scale: unit
ask: ranking
columns: [goal, vote]
data:
  D1: [5, 12]
  D2: [24, 7]
  D3: [2, 0]
  D4: [3, 4]
query: [4, 3]
