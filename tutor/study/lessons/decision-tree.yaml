title: Decision trees
summary: Ask the most telling question first
example: decision-tree-play-tennis

before:
  - heading: The idea
    body:
      - >-
        A decision tree is a chain of questions. Each node tests one attribute, each branch is an
        answer, and each leaf gives a class.
      - {picture: decision-tree-thresholds, as: A tree that tests one attribute twice}
      - >-
        To grow one, try every attribute on the rows at hand. Keep the one whose branches are the
        least mixed, and do the same in each branch. A choice is never taken back, so the method is
        greedy: it finds a small tree, but not always the smallest.
    terms:
      ID3: Growing a tree by information gain, with a branch for each value of an attribute.
      impurity: How mixed the classes of some rows are. It is 0 for rows of one class, which are pure.

  - heading: The formulas
    body:
      - name: Gain
        rule: [entropy, weighted, gains]
        of: decision-tree-play-tennis
        where:
          p: one class's share of the rows. A class with no rows adds nothing
          S: the $n$ rows at the node
          A: an attribute
          v: one of its branches, which has $n_v$ rows
      - >-
        With two classes, entropy is 0 for a pure node and 1 for an even mix. If your calculator has
        no $log_2$ key, divide $ln(p)$ by $ln(2)$.
    terms:
      entropy: The mean number of bits that it takes to say a row's class.
      information gain, gain: The entropy of a node, minus the weighted entropy of its branches.

after:
  - heading: Numbers
    body:
      - >-
        A number is tested against a threshold. Sort the rows, try the midpoint between each two
        neighbouring values, and keep the best. The same attribute may be tested again lower down.
      - show: decision-tree-thresholds
        with: table
        number: 3
        as: The thresholds for the root of the tree that is drawn above

  - heading: The gain ratio
    body:
      - >-
        Gain favours an attribute with many values. A column of names would make every branch pure,
        and predict nothing. So divide the gain by the entropy of the branches' sizes.
      - name: Gain ratio
        rule: [split information, gain ratios]
        of: decision-tree-counts
      - {show: decision-tree-counts, set: [criterion=gain], as: "By gain, with four depots"}
      - {show: decision-tree-counts, as: By gain ratio}
    terms:
      gain ratio, split information: >-
        The gain divided by the split information, which is the entropy of the branches' sizes.

  - heading: The Gini index
    body:
      - >-
        CART measures impurity without logarithms, and always splits in two. For a category, it
        tries each way to put the values into two groups.
      - name: Gini index
        rule: gini
        of: decision-tree-gini
        where:
          p: one class's share of the rows
      - {picture: decision-tree-gini, as: A tree of binary splits}
    terms:
      Gini index, Gini impurity: >-
        The chance that two rows drawn at random, with replacement, differ in class.
      CART: Growing a tree of binary splits, by the Gini index or, for a number, the variance.

  - heading: Regression trees
    body:
      - >-
        Where the target is a number, a leaf predicts the mean of its rows. A split is then judged
        by how much it lowers their variance, or their standard deviation.
      - name: Regression
        rule: [deviation, gains]
        of: decision-tree-regression
        where: {μ: the mean of the rows' values $y$}
      - {show: decision-tree-regression, with: picture, as: Each leaf holds a mean rent}
    terms:
      regression tree: A tree whose leaves each predict the mean of their rows.
      standard deviation reduction, SDR: >-
        A node's standard deviation, minus the weighted standard deviation of its branches.

  - heading: When to stop
    body:
      - >-
        A tree that grows until every leaf is pure learns the noise in its rows too. Stop it early,
        with `depth` or `min_rows`, and a mixed leaf takes its commonest class. Or grow it whole,
        and cut back each subtree that does not help on rows held out.
      - {picture: decision-tree-thresholds, set: [depth=1], as: "The first tree, with one test"}
    terms:
      pruning: Replacing a subtree with a leaf, so that the tree does better on new rows.

mistakes:
  - Using $ln$ or the calculator's log key in place of $log_2$.
  - Taking the plain mean of the branches. Weight each by its share of the rows.
  - Giving the weighted entropy as the gain. Take it from the node's entropy.
  - Using the whole table at a lower node. Use only the rows that reach it.
strengths:
  - A person can read the tree as rules. It takes categories and numbers, and needs no scaling.
weaknesses:
  - A whole tree overfits, and a small change in the rows can give a very different tree.
  - Each test looks at one attribute, so a slanting boundary needs many of them.
uses:
  - Decisions that must be explained, such as loans and diagnoses. Forests and boosting use many trees.
next:
  tutor practice decision-tree: work a fresh problem
  tutor solve decision-tree-play-tennis --set criterion=gini: see whether the tree changes
  tutor explain adaboost: combine trees that have one test each
