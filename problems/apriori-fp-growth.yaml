title: An FP-tree and its conditional bases
question: >-
  Build the FP-tree with a minimum support count of 3, and use FP-growth to find the frequent
  itemsets. The data is from Han, Pei and Yin (2000).
method: apriori
working: fp-growth
transactions:
  - [f, a, c, d, g, i, m, p]
  - [a, b, c, f, l, m, o]
  - [b, f, h, j, o]
  - [b, c, k, s, p]
  - [a, f, c, e, l, p, m, n]
min_support: 3
order: [f, c, a, b, m, p]
