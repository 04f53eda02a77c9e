questions:
  - id: written/adaboost-explain
    form: explain
    question: Explain boosting and AdaBoost, with an example.
    points:
      - Boosting trains weak classifiers one after another, and combines them into a strong one. [1]
      - >-
        The rows start with equal weights, and each round takes the classifier with the least
        weighted error $\varepsilon$. [1]
      - >-
        That classifier's say is
        $\alpha = (1/2) \ln(\frac{1 - \varepsilon}{\varepsilon})$. [1]
      - >-
        The rows that it gets wrong gain weight and the others lose weight, and the weights are
        scaled to add up to 1. [1]
      - 'The final class is the sign of $\sum \alpha h(x)$, where each vote $h(x)$ is +1 or −1. [1]'
    example: adaboost-ten-points

  - id: written/adaboost-algorithm
    form: algorithm
    question: Write the AdaBoost algorithm.
    algorithm: adaboost-ten-points
    points:
      - >-
        In line 1, each of the $n$ rows gets the weight $1/n$. The error $\varepsilon$ is the total
        weight of the rows that a classifier gets wrong. [1]
      - 'The say is $\alpha = (1/2) \ln(\frac{1 - \varepsilon}{\varepsilon})$. [1]'
      - >-
        A wrong row's weight is multiplied by $\exp(\alpha)$, and a right row's by $\exp(-\alpha)$.
        Then each is divided by their sum. [1]
      - >-
        Stop after a set number of rounds, or when the least $\varepsilon$ is 0 or is not below a
        half. [1]

  - id: written/adaboost-bagging
    form: compare
    question: Compare bagging and boosting.
    points:
      - >-
        Bagging trains each model on a random sample, drawn with replacement. Boosting stresses the
        rows that were wrong. [1]
      - Bagging's models can be trained side by side. Boosting's are trained one after another. [1]
      - >-
        Bagging gives every model an equal vote. AdaBoost gives more say to a model with less
        error. [1]
      - Bagging mainly lowers variance. Boosting mainly lowers bias. [1]
      - Boosting is more easily misled by wrong labels, since those rows keep gaining weight. [1]

  - id: written/adaboost-forest
    form: compare
    question: Compare a random forest with a single decision tree.
    needs: [decision-tree]
    points:
      - A forest grows many trees, each on a random sample of the rows, drawn with replacement. [1]
      - >-
        Each split in a forest chooses among a random subset of the attributes, so that the trees
        differ more. [1]
      - The forest predicts by its trees' vote, or by their mean for a number. [1]
      - It has less variance than one tree, so it usually does better on new rows. [1]
      - One tree is quicker, and easier to read. [1]
