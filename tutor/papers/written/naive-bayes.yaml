questions:
  - id: written/naive-bayes-explain
    form: explain
    question: Explain the naive Bayes classifier, with an example. Why is it called naive?
    points:
      - It is naive because it assumes that the attributes are independent within each class. [1]
      - >-
        The prior $P(c)$ is the class's share of the rows. [1]
      - >-
        The likelihood $P(x \mid c)$ is the share of that class's rows that have the value $x$. [1]
      - >-
        A class's score is $P(c) \prod P(x \mid c)$, with a factor for each of the query's
        values. [1]
      - >-
        By Bayes' theorem, the scores are in proportion to the posteriors, so the class with the
        highest score is chosen. [1]
    example: naive-bayes-play-tennis

  - id: written/naive-bayes-smoothing
    form: explain
    question: Explain the zero frequency problem and Laplace smoothing, with an example.
    points:
      - If no row of a class has the query's value, that likelihood is 0. [1]
      - The class's whole score is then 0, however well the other values fit. [1]
      - Laplace smoothing adds 1 to each count, so that no likelihood is 0. [1]
      - >-
        It adds the attribute's number of values to the denominator, so that the likelihoods still
        add up to 1. [1]
    example: naive-bayes-zero-count

  - id: written/naive-bayes-text
    form: explain
    question: Explain how naive Bayes classifies text, with an example.
    points:
      - A document is taken as a bag of words, so their order is ignored. [1]
      - A class's prior is its share of the training documents. [1]
      - >-
        A word's likelihood is its count in the class plus 1, over the class's number of words plus
        the vocabulary's size. [1]
      - >-
        A class's score is its prior times the likelihood of each word, as often as the word
        occurs. [1]
      - The class with the highest score is chosen. [1]
    example: naive-bayes-text

  - id: written/naive-bayes-strengths
    form: strengths
    question: Give the advantages and disadvantages of naive Bayes.
    points:
      - It is fast, since one pass of counting trains it. [1]
      - It needs few rows, and copes with very many attributes. [1]
      - Attributes are seldom independent within a class, so its posteriors are often too sure. [1]
      - It cannot learn that two values matter only together, as in XOR. [1]
      - Without smoothing, one count of zero rules a class out. [1]
