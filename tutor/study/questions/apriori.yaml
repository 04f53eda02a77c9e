topic: apriori
questions:
  - id: apriori-property
    question: The itemset {A, B} is not frequent. What follows?
    answer: No superset of it is frequent
    wrong:
      - No subset of it is frequent
      - One of its two items is not frequent
      - Its two items share no transaction
    reason: >-
      A transaction that holds a superset holds {A, B} too, so the superset's count is no higher.
      A and B may each be frequent alone.

  - id: apriori-confidence
    question: >-
      Of 20 baskets, 8 have tea and 5 have milk. Four have both. What is the confidence of the rule
      tea → milk?
    answer: 1/2
    wrong: [1/5, 5/8, 4/5]
    reason: Of the 8 baskets with tea, 4 have milk, and 4/8 = 1/2.

  - id: apriori-support
    question: >-
      Of 20 baskets, 10 have bread and 8 have jam. Six have both. What is the support of the rule
      bread → jam?
    answer: 3/10
    wrong: [1/2, 3/5, 3/4]
    reason: A rule's support is the share of all the baskets that hold both sides, which is 6/20.

  - id: apriori-minimum-count
    question: >-
      There are 12 transactions, and the minimum support is 35%. What is the lowest count that is
      frequent?
    answer: "5"
    wrong: ["3", "4", "8"]
    reason: 0.35 × 12 = 4.2. A count of 4 falls short of that, so round up.

  - id: apriori-rule-count
    question: How many rules can be made that use all four items of a frequent itemset?
    answer: "14"
    wrong: ["4", "6", "12"]
    reason: Any subset can be the left side, except the empty one and the whole. That is 16 − 2.

  - id: apriori-prune
    question: >-
      The frequent pairs are AB, AC, AD, BC and CD. Which candidates of three items are left after
      pruning?
    answer: ABC and ACD
    wrong: [ABC and ABD, "ABC, ABD and ACD", ACD and BCD]
    reason: Joining gives ABC, ABD and ACD. ABD is pruned, since BD is not frequent.

  - id: apriori-fp-order
    question: Why does FP-growth put the commonest items first in each transaction?
    answer: More paths then share their first nodes
    wrong:
      - Another order would lose some itemsets
      - The rare items then get higher counts
      - The tree then has one node for each item
    reason: Shared nodes keep the tree small. Any fixed order would give the same itemsets.

  - id: apriori-fp-base
    question: >-
      One branch of an FP-tree is a:7, b:4, c:2, from the root down. What count does the path {a, b}
      have in the conditional pattern base of c?
    answer: "2"
    wrong: ["4", "7", "11"]
    reason: Only the transactions that reach c belong in its base, so the path takes the count of c.

  - id: apriori-lift
    question: >-
      The rule tea → coffee has a confidence of 75%, and 90% of all customers buy coffee. What does
      that show?
    answer: Tea drinkers buy coffee less often
    wrong:
      - Tea and coffee are bought together more than by chance
      - Tea and coffee are independent of each other
      - Most of the coffee buyers take tea
    reason: The lift is 0.75/0.9, which is below 1. Tea drinkers buy coffee less often than others.
