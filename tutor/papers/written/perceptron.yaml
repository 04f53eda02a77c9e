questions:
  - id: written/perceptron-explain
    form: explain
    question: Explain the perceptron and its training rule, with an example.
    points:
      - 'Its net input is the weighted sum of its inputs plus a bias, $\sum wx + b$. [1]'
      - It fires if the net input reaches a threshold, so its boundary is a line or a plane. [1]
      - >-
        After a wrong output $o$ for the target $t$, each weight changes by $\eta(t - o)x$, and the
        bias by $\eta(t - o)$. [1]
      - Training goes through the rows again and again, until a whole epoch makes no update. [1]
      - It is sure to stop if the classes are linearly separable. [1]
    example: perceptron-four-points

  - id: written/perceptron-xor
    form: explain
    question: >-
      What is linear separability? Explain, with an example, what a single perceptron cannot learn.
    points:
      - Two classes are linearly separable if a line or a plane has one on each side. [1]
      - A perceptron's boundary is a line or a plane, so it can learn only such classes. [1]
      - 'XOR is not separable: each of its classes lies on two opposite corners of a square. [1]'
      - So on XOR the perceptron rule never stops making updates. [1]
      - A network with a hidden layer can compute XOR. [1]
    example: perceptron-xor

  - id: written/perceptron-algorithm
    form: algorithm
    question: Write the perceptron training algorithm.
    algorithm: perceptron-four-points
    points:
      - >-
        If no weights are given, start from 0 or from small random numbers. Choose a learning rate
        $\eta$. [1]
      - >-
        The net input is $\sum wx + b$. The output $o$ is 1 if that is at least 0, and otherwise
        0. [1]
      - >-
        For the target $t$, each weight becomes $w + \eta(t - o)x$, and the bias becomes
        $b + \eta(t - o)$. [1]

  - id: written/perceptron-delta
    form: compare
    question: Compare the perceptron rule and the delta rule.
    points:
      - 'The perceptron rule uses the error after the threshold: it adds $\eta(t - o)x$. [1]'
      - 'The delta rule uses the error before the threshold: it adds $\eta(t - \text{net})x$. [1]'
      - >-
        The delta rule is gradient descent on the squared error, so it learns from right outputs
        too. [1]
      - >-
        The perceptron rule separates linearly separable classes in a finite number of updates, but
        never settles on others. [1]
      - >-
        With a small rate, the delta rule comes near the least squared error, whether the classes
        are separable or not. [1]
