title: Six baskets, with the support as a share
question: >-
  Use Apriori to find the frequent itemsets, with a minimum support of 30%. Make rules only from
  the largest frequent itemsets, and find those with a minimum confidence of 100%.
method: apriori
transactions:
  T1: [bread, butter, jam]
  T2: [bread, butter]
  T3: [bread, milk]
  T4: [bread, butter, jam, milk]
  T5: [eggs, milk]
  T6: [bread, jam]
min_support: 30%
min_confidence: 100%
largest_only: true
