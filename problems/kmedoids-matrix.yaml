title: Medoids from a table of distances
question: >-
  The table gives the minutes by road between six villages. Two will get a clinic, and everyone will
  use the nearer. Starting with Ash and Bray, use k-medoids to make the total time least.
method: kmedoids
matrix:
  Ash: [0]
  Bray: [4, 0]
  Cole: [9, 6, 0]
  Dean: [17, 14, 10, 0]
  Esk: [21, 18, 13, 5, 0]
  Ford: [28, 25, 20, 11, 7, 0]
medoids: [Ash, Bray]
