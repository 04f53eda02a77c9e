topic: naive-bayes
questions:
  - id: naive-bayes-assumption
    question: What does naive Bayes assume about the attributes?
    answer: They are independent within each class
    wrong:
      - They are independent of the class
      - They are independent across the whole table
      - They have the same number of values each
    reason: >-
      That lets it multiply one likelihood for each attribute. Across the whole table they may well
      be related, through the class.

  - id: naive-bayes-likelihood
    question: >-
      Of 20 days, 8 are of class Yes and 5 are sunny. Two days are both. Without smoothing, what is
      P(Sunny | Yes)?
    answer: 1/4
    wrong: [1/10, 2/5, 5/8]
    reason: Look only at the 8 days of class Yes. Two of them are sunny, and 2/8 = 1/4.

  - id: naive-bayes-laplace
    question: >-
      A class has 6 rows, and none is red. Colour has 3 values. With Laplace smoothing, what is the
      likelihood of red in that class?
    answer: 1/9
    wrong: [1/8, 1/7, 1/6]
    reason: Each of the 3 values gains 1, so it is (0 + 1)/(6 + 3) = 1/9.

  - id: naive-bayes-posterior
    question: >-
      The priors of A and B are 0.75 and 0.25. The query's likelihood is 0.2 in A and 0.4 in B. What
      is the posterior of A?
    answer: 3/5
    wrong: [3/20, 1/3, 2/5]
    reason: The scores are 0.15 and 0.1, and 0.15/(0.15 + 0.1) = 3/5.

  - id: naive-bayes-words
    question: >-
      The spam messages hold 10 words in all, and "win" is 3 of them. The vocabulary has 6 words.
      With Laplace smoothing, what is P(win | spam)?
    answer: 1/4
    wrong: [3/16, 1/6, 2/5]
    reason: Add 1 to the count, and the size of the vocabulary to the total. (3 + 1)/(10 + 6) = 1/4.

  - id: naive-bayes-zero
    question: >-
      No row of a class has one of the query's values, and nothing is smoothed. What happens to that
      class's score?
    answer: It becomes zero
    wrong:
      - It equals the prior
      - It rests on the other attributes
      - It cannot be worked out
    reason: The score is a product, so one likelihood of 0 wipes out the rest of the evidence.

  - id: naive-bayes-denominator
    question: Why can the class be chosen without dividing by the sum of the scores?
    answer: Every score would be divided by the same number
    wrong:
      - The scores always add up to 1
      - The priors cancel that sum
      - The sum is too small to matter
    reason: Dividing by one positive number keeps the order. It is needed only for probabilities.

  - id: naive-bayes-copied-column
    question: One column is copied, so that the table has it twice. What does naive Bayes do?
    answer: It counts that evidence twice
    wrong:
      - It gives the same posteriors
      - It shares one likelihood between the two columns
      - It doubles both priors
    reason: >-
      It takes the copy for independent evidence, so that likelihood is squared in every score.

  - id: naive-bayes-density
    question: Gaussian naive Bayes gives a likelihood of 1.6 for a height. What does that show?
    answer: The class's curve is narrow there
    wrong:
      - The variance was used in place of σ
      - The height is an outlier
      - The likelihood is still to be divided by the prior
    reason: >-
      It is a density, not a probability. The area under the curve is 1, so a narrow curve is tall.

  - id: naive-bayes-logarithms
    question: Why do programs add logarithms when they classify a long document?
    answer: The product would be too small to store
    wrong:
      - Logarithms remove the counts of zero
      - The words would not be independent otherwise
      - Rare words get more weight
    reason: >-
      Hundreds of small factors round to 0 in a computer. Their logarithms add up safely, and keep
      the classes in the same order.
