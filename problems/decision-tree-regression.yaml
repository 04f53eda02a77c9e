title: A regression tree for rents
question: >-
  Grow a regression tree for Rent by standard deviation reduction. Do not split a node of fewer than
  4 rows. Predict the rent of a large flat in town.
method: decision-tree
criterion: deviation
min_rows: 4
data: |
  Area     Size   Rent
  Town     Small    60
  Town     Small    64
  Town     Large    80
  Town     Large    88
  Suburb   Small    44
  Suburb   Large    56
  Suburb   Small    47
  Village  Small    30
  Village  Large    38
query: Town, Large
