questions:
  - id: written/decision-tree-explain
    form: explain
    question: Explain how ID3 learns a decision tree, with an example.
    points:
      - >-
        Each node tests one attribute, each branch is one of its values, and each leaf gives a
        class. [1]
      - At a node, ID3 chooses the attribute with the highest information gain. [1]
      - >-
        It splits the rows by that attribute, and repeats in each branch with the rows that reach
        it. [1]
      - >-
        A node becomes a leaf when its rows are all of one class, or no attribute is left. The leaf
        takes their most common class. [1]
      - A new row follows the branches that match its values, and takes the class of the leaf. [1]
    example: decision-tree-play-tennis

  - id: written/decision-tree-gain
    form: explain
    question: Explain entropy and information gain, with an example.
    points:
      - Entropy measures how mixed the classes of some rows are. [1]
      - >-
        It is $H(S) = -\sum p \log_2(p)$, where $p$ is each class's share of the rows. [1]
      - With two classes, it is 0 for a pure node and 1 for an even mix. [1]
      - The weighted entropy of a split counts each branch by its share of the rows. [1]
      - >-
        The gain is the entropy of the node minus that weighted entropy:
        $H(S) - \sum (|S_v|/|S|) \cdot H(S_v)$, where $S_v$ holds the rows with the value
        $v$. [1]
    example: decision-tree-play-tennis

  - id: written/decision-tree-gain-ratio
    form: explain
    question: >-
      Why can information gain choose a poor attribute? Explain the gain ratio, with an example.
    points:
      - >-
        Gain favours an attribute with many values, even a column of names that predicts
        nothing. [1]
      - >-
        The split information is the entropy of the branches' sizes, so many small branches make it
        large. [1]
      - The gain ratio is the gain divided by the split information. [1]
      - The attribute with the highest gain ratio is chosen. [1]
    example: decision-tree-counts

  - id: written/decision-tree-cart
    form: explain
    question: Explain how CART uses the Gini index to grow a tree, with an example.
    points:
      - >-
        The Gini index of a node is $1 - \sum p^2$, where $p$ is each class's share of the rows. [1]
      - It is 0 for a pure node, and largest for an even mix. [1]
      - >-
        CART always splits in two: a number at a threshold, and a category into two groups of
        values. [1]
      - >-
        It takes the split whose branches have the lowest weighted Gini index, and repeats in each
        branch. [1]
    example: decision-tree-gini

  - id: written/decision-tree-thresholds
    form: explain
    question: Explain how a decision tree handles a continuous attribute, with an example.
    points:
      - The rows are sorted by the attribute. [1]
      - The midpoints between neighbouring values are the candidate thresholds. [1]
      - Each threshold splits the rows in two, and the one with the highest gain is kept. [1]
      - The same attribute may be tested again lower down, with another threshold. [1]
    example: decision-tree-thresholds

  - id: written/decision-tree-regression
    form: explain
    question: Explain regression trees, with an example.
    points:
      - A regression tree predicts a number, and not a class. [1]
      - Each leaf predicts the mean of its training rows. [1]
      - >-
        The best split lowers the weighted variance, or standard deviation, of the target the
        most. [1]
      - Splitting stops when a node has too few rows, or its values hardly differ. [1]
    example: decision-tree-regression

  - id: written/decision-tree-algorithm
    form: algorithm
    question: Write the ID3 algorithm for growing a decision tree.
    algorithm: decision-tree-play-tennis
    points:
      - >-
        Start at the root, with all the rows. The entropy is $H = -\sum p \log_2(p)$, where $p$ is
        each class's share of the rows. [1]
      - >-
        A test has one branch for each value of its attribute, and that attribute is not tested
        again below it. [1]
      - >-
        A node is a leaf if its rows are all of one class, or no attribute is left. It takes their
        most common class. [1]
      - A branch with no rows is a leaf with the most common class of its parent. [1]

  - id: written/decision-tree-overfitting
    form: define
    question: What is overfitting? List its causes, and the ways to avoid it in a decision tree.
    points:
      - >-
        A hypothesis overfits if another one does worse on the training rows, but better on new
        rows. [1]
      - One cause is noise in the training rows, which the tree learns too. [0.5]
      - Another is too few rows at a node, so that a pattern appears by chance. [0.5]
      - >-
        Pre-pruning stops the growth early, such as at a greatest depth or a least number of
        rows. [1]
      - >-
        Post-pruning grows the whole tree, and then replaces subtrees that do not help with
        leaves. [1]

  - id: written/decision-tree-bias
    form: define
    question: What is the inductive bias of ID3? State Occam's razor.
    points:
      - ID3 prefers shorter trees to longer ones. [1]
      - It prefers trees that have the attributes of high gain near the root. [1]
      - >-
        This is a preference bias: it comes from the order of the search, and no tree is ruled
        out. [1]
      - Occam's razor says to prefer the simplest hypothesis that fits the data. [1]
      - >-
        There are fewer short hypotheses than long ones, so it is less likely that one fits by
        chance. [1]

  - id: written/decision-tree-pruning
    form: compare
    question: Compare pre-pruning and post-pruning. How do you choose the depth of a decision tree?
    points:
      - >-
        Pre-pruning stops a tree while it grows. Post-pruning cuts back a tree that is fully
        grown. [1]
      - Pre-pruning is faster, but can stop at a weak split that has good splits below it. [1]
      - >-
        Reduced-error pruning makes a subtree a leaf if the tree then does no worse on a validation
        set. [1]
      - >-
        Choose the depth with the least error on held-out rows, since the training error favours the
        deepest. [1]

  - id: written/decision-tree-id3-c45-cart
    form: compare
    question: Compare ID3, C4.5 and CART.
    points:
      - ID3 splits by information gain, C4.5 by the gain ratio, and CART by the Gini index. [1]
      - ID3 and C4.5 give a category one branch for each value. CART always splits in two. [1]
      - Basic ID3 needs categories. C4.5 and CART also handle numbers and missing values. [1]
      - Basic ID3 does not prune. C4.5 and CART prune the grown tree. [1]
      - ID3 and C4.5 only classify. CART also does regression. [1]

  - id: written/decision-tree-strengths
    form: strengths
    question: Give the advantages and disadvantages of decision trees.
    points:
      - A person can read a tree as if-then rules. [1]
      - It takes both categories and numbers, and needs no scaling. [1]
      - A fully grown tree tends to overfit. [1]
      - A small change in the rows can give a very different tree. [1]
      - The search is greedy, so it may miss the smallest tree. [1]
      - Each test looks at one attribute, so a slanting boundary needs many tests. [1]
