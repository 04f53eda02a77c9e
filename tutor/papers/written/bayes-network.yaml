questions:
  - id: written/bayes-network-explain
    form: explain
    question: Explain Bayesian belief networks, with an example.
    points:
      - A network is a directed graph with no cycle, in which each node is a variable. [1]
      - >-
        Each variable has a table of its probabilities, for each combination of its parents'
        values. [1]
      - >-
        Given its parents, a variable is independent of the variables that are not its
        descendants. [1]
      - >-
        So the joint probability is a product, $\prod P(x_i \mid \text{parents})$, with one entry
        from each table. [1]
    example: bayes-network-wet-grass

  - id: written/bayes-network-inference
    form: explain
    question: Explain inference by enumeration in a Bayesian network, with an example.
    points:
      - 'The aim is $P(q \mid e)$, the probability of the query $q$ given the evidence $e$. [1]'
      - >-
        With a value for every variable, the joint probability is the product of one entry from each
        table. [1]
      - '$P(q, e)$ is the sum of those products, over all the values of the hidden variables. [1]'
      - >-
        It is divided by $P(e)$, which is the sum of $P(q, e)$ over every value of the query's
        variables. [1]
    example: bayes-network-burglar-alarm

  - id: written/bayes-network-naive-bayes
    form: compare
    question: Compare a Bayesian network and naive Bayes.
    needs: [naive-bayes]
    points:
      - >-
        Naive Bayes takes all the attributes as independent given the class. A network can say which
        depend on each other. [1]
      - Naive Bayes is the network in which the class is the only parent of every attribute. [1]
      - >-
        Naive Bayes has a fixed structure. A network's arrows must come from an expert, or from a
        search. [1]
      - Naive Bayes predicts quickly. Exact inference in a network is NP-hard in general. [1]
