title: Cosine similarity of two documents
question: >-
  The table counts four words in two documents. Find their cosine similarity, and their cosine
  distance.
method: distance
metric: cosine
columns: [goal, match, vote, party]
data:
  A: [3, 4, 0, 0]
  B: [2, 2, 0, 1]
