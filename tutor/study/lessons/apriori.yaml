title: Association rules
summary: Find the items that occur together
example: apriori-breakfast

before:
  - heading: The idea
    body:
      - >-
        Each transaction is a set of items, such as one customer's basket. Which items go together?
        First find the itemsets that occur often enough. Then split them into rules such as "who
        buys butter and jam also buys bread".
      - >-
        There are too many itemsets to count them all: each new item doubles their number. But a
        transaction that holds an itemset holds all its subsets too. So if one subset is rare, the
        itemset is rare, and need not be counted. Apriori uses that to work up from single items,
        one size at a time.
    terms:
      frequent itemset, itemset: >-
        An itemset is a set of items. It is frequent if it reaches the minimum support.
      Apriori property, downward closure: Every subset of a frequent itemset is frequent too.
      candidate itemset: An itemset that has to be counted, since all its subsets are frequent.

  - heading: The formulas
    body:
      - name: Support
        formula: support(X) = {count(X)}/n
        where:
          count(X): the number of transactions that hold every item of $X$
          n: the number of transactions
      - name: Confidence
        rule: confidences
        of: apriori-breakfast
        where:
          X → Y: the rule that a transaction with $X$ also has $Y$
          X and Y: the items of both sides together
      - A rule and its reverse have the same support, but their confidences can differ.
    terms:
      minimum support, support count: >-
        The support count is the number of transactions that hold an itemset. The minimum support
        is the least that is frequent, as a count or as a share.
      association rule, strong rule: >-
        A claim that transactions with some items tend to have others. It is strong if it reaches
        both the minimum support and the minimum confidence.

after:
  - heading: FP-growth
    body:
      - >-
        Apriori reads the data once for each size, and may count very many candidates. FP-growth
        reads it twice. The first pass counts the items. The second stores each transaction as a
        path in a tree, with its commonest items first, so that many paths share their start.
      - {picture: apriori-fp-growth, as: Five transactions as one FP-tree}
      - >-
        The paths above an item's nodes show what occurs with it. They are a small set of
        transactions of their own, and are mined in the same way. The itemsets come out just as
        Apriori would find them.
      - {show: apriori-fp-growth, as: What that tree gives}
    terms:
      FP-tree, frequent pattern tree: >-
        A tree of the transactions, in which a node counts those that start with its path.
      conditional pattern base: >-
        The paths above an item's nodes in an FP-tree, each with the count of that node.

  - heading: A strong rule can mislead
    body:
      - >-
        If nearly everyone buys bread, any rule that ends in bread has a high confidence. Compare
        it with how common the right side is anyway.
      - name: Lift
        formula: lift(X → Y) = {confidence(X → Y)}/{support(Y)}
      - A lift above 1 means that $X$ makes $Y$ more likely, and a lift below 1 less likely.
    terms:
      lift: A rule's confidence divided by the support of its right side.

mistakes:
  - Dropping an itemset or a rule that is exactly at the minimum.
  - Rounding the minimum count down, when the support is a share.
  - Joining, and then not pruning.
  - Dividing by the count of the right side. Confidence divides by that of the left.
  - Giving a path in a conditional base the count of its own last node, and not the item's.
strengths:
  - It finds every frequent itemset, needs no classes, and gives rules that anyone can read.
weaknesses:
  - A low minimum support gives a vast number of itemsets and rules.
  - A rule shows that items occur together, and not that one causes another.
uses:
  - Arranging a shop, suggesting products, and finding symptoms or faults that come together.
next:
  tutor practice apriori: work a fresh problem
  tutor solve apriori-nine-transactions: see a longer search, with all its rules
  tutor solve apriori-fp-growth --full: watch an FP-tree grow
