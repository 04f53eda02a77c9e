title: Gain ratio, from counts alone
question: >-
  Of 16 parcels, 8 came late. The table counts them by depot and by service. Which attribute has the
  higher gain ratio?
method: decision-tree
criterion: gain-ratio
counts: {Late: 8, Prompt: 8}
splits:
  Depot: {North: [4, 0], South: [1, 3], East: [2, 2], West: [1, 3]}
  Service: {Standard: [7, 2], Express: [1, 6]}
