topic: decision-tree
questions:
  - id: decision-tree-entropy
    question: A node has 4 classes, with 2 rows of each. What is its entropy, in bits?
    answer: 2
    wrong: [0.75, 1, 1.39]
    reason: Each share is 1/4, and log₂(1/4) = −2. Entropy can be above 1 with more than two classes.

  - id: decision-tree-gini
    question: A node has 3 rows of one class and 1 row of another. What is its Gini index?
    answer: 3/8
    wrong: [1/4, 5/8, 3/4]
    reason: The squares of the shares are 9/16 and 1/16, and 1 − 10/16 = 3/8.

  - id: decision-tree-gain
    question: >-
      A node of 8 rows has entropy 0.95. A split gives a pure branch of 2 rows, and a branch of 6
      rows with entropy 1. What is the information gain?
    answer: 0.2
    wrong: [0.45, 0.7, 0.75]
    reason: The weighted entropy is (2/8)·0 + (6/8)·1 = 0.75, and 0.95 − 0.75 = 0.2.

  - id: decision-tree-ratio
    question: >-
      A split sends equal numbers of rows down 4 branches, and its information gain is 0.6. What is
      its gain ratio?
    answer: 0.3
    wrong: [0.15, 0.6, 1.2]
    reason: The split information is log₂ 4 = 2, and 0.6/2 = 0.3.

  - id: decision-tree-thresholds
    question: >-
      An attribute has the values 2, 2, 5, 7, 7 and 9. How many midpoints between different
      neighbouring values are there to try?
    answer: 3
    wrong: [1, 2, 5]
    reason: There are four different values, so the thresholds are 3.5, 6 and 8.

  - id: decision-tree-many-values
    question: Why does information gain favour a column of customer numbers?
    answer: Each branch gets one row, and so is pure
    wrong:
      - Large numbers have more entropy
      - Its split information is the lowest of all the columns
      - Each class gets an equal share of every branch
    reason: >-
      The weighted entropy is 0, so the gain is as high as it can be. Yet the split says nothing
      about a new customer.

  - id: decision-tree-empty-branch
    question: In ID3, no training row reaches a branch. Which class does its leaf get?
    answer: The commonest at its parent
    wrong:
      - The commonest in the whole table
      - The rarest among its parent's rows
      - The class of the branch beside it
    reason: The parent's rows are the nearest evidence that there is, so their majority decides.

  - id: decision-tree-regression-leaf
    question: >-
      A leaf of a regression tree holds the values 2, 3 and 10. The tree was grown by variance. What
      does the leaf predict?
    answer: 5
    wrong: [3, 6, 15]
    reason: It predicts the mean, (2 + 3 + 10)/3 = 5, which has the least squared error.

  - id: decision-tree-pruning
    question: What is the aim of pruning a tree?
    answer: To make fewer mistakes on rows that it has not seen
    wrong:
      - To make fewer mistakes on the training rows
      - To make each leaf pure
      - To give all paths the same length
    reason: >-
      The lowest tests often fit only noise. Cutting them raises the training error, but tends to
      lower the error on new rows.

  - id: decision-tree-again
    question: Which attribute can usefully be tested twice on one path?
    answer: A number, at two thresholds
    wrong:
      - The one at the root
      - A category with a branch for each value
      - A category that has two values
    reason: >-
      Below a threshold the rows can still differ in that number. Below a branch for one value, they
      all have that value.
