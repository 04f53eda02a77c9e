questions:
  - id: written/apriori-explain
    form: explain
    question: Explain how Apriori finds frequent itemsets and association rules, with an example.
    points:
      - An itemset is frequent if it reaches the minimum support. [1]
      - Every subset of a frequent itemset is frequent too, which is the Apriori property. [1]
      - >-
        From single items upwards, the frequent itemsets of one size are joined into candidates of
        the next. [1]
      - A candidate with a subset that is not frequent is pruned, and the rest are counted. [1]
      - >-
        Frequent itemsets are split into rules, and those that reach the minimum confidence are
        kept. [1]
    example: apriori-breakfast

  - id: written/apriori-algorithm
    form: algorithm
    question: Write the Apriori algorithm.
    algorithm: apriori-nine-transactions
    points:
      - >-
        An itemset is frequent if it reaches the minimum support. Pruning is safe, since every
        subset of a frequent itemset is frequent. [1]
      - >-
        The confidence of X → Y is the count of $X$ and $Y$ together, divided by the count of
        $X$. [1]

  - id: written/apriori-measures
    form: define
    question: Define the support, confidence and lift of an association rule X → Y.
    points:
      - 'The support is the share of the transactions that hold both $X$ and $Y$. [1]'
      - 'The confidence is the share of the transactions with $X$ that also hold $Y$. [1]'
      - 'The lift is the confidence divided by the support of $Y$. [1]'
      - >-
        A lift of 1 means that $X$ and $Y$ are independent. Above 1, $Y$ is more likely with $X$,
        and below 1 it is less likely. [1]

  - id: written/apriori-fp-growth
    form: compare
    question: Compare Apriori and FP-growth.
    points:
      - >-
        Apriori makes candidates and counts them. FP-growth makes none, and mines a tree of the
        transactions. [1]
      - Apriori reads the data once for each size of itemset. FP-growth reads it twice. [1]
      - FP-growth is usually faster, but its tree can take much memory. [1]
      - Both find the same frequent itemsets. [1]
