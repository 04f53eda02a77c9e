topic: bayes
questions:
  - id: bayes-evidence
    question: >-
      Machine A makes 60% of the parts, and 10% of those are faulty. Machine B makes the rest, and
      20% of those are faulty. What is the probability that a part is faulty?
    answer: 0.14
    wrong: [0.06, 0.15, 0.3]
    reason: Weigh each rate by its machine's share. 0.6·0.1 + 0.4·0.2 = 0.14.

  - id: bayes-rare-disease
    question: >-
      One person in 10 is ill. A test is positive for 90% of the ill and 20% of the well. What is
      the probability that someone with a positive test is ill?
    answer: 1/3
    wrong: [9/100, 27/100, 9/10]
    reason: The products are 0.09 and 0.18, and 0.09/(0.09 + 0.18) = 1/3.

  - id: bayes-two-heads
    question: >-
      A coin is fair or has two heads, with equal priors. It lands heads twice. What is the
      probability that it is fair?
    answer: 1/5
    wrong: [1/4, 1/3, 1/2]
    reason: The products are (1/2)·(1/4) and (1/2)·1, so the fair coin has 1/5 of their sum.

  - id: bayes-optimal-vote
    question: >-
      Three hypotheses have posteriors 0.45, 0.3 and 0.25. The first says yes, and the others say
      no. What probability does the Bayes optimal classifier give to the class that it picks?
    answer: 0.55
    wrong: [0.275, 0.3, 0.45]
    reason: It adds the posteriors for each class. No has 0.3 + 0.25 = 0.55, and yes has 0.45.

  - id: bayes-map-and-ml
    question: What makes the MAP hypothesis sure to be the maximum likelihood hypothesis too?
    answer: Equal priors
    wrong:
      - Independent observations
      - Having just two hypotheses
      - Likelihoods that add up to 1
    reason: MAP compares prior × likelihood. A prior that is the same for each changes no order.

  - id: bayes-zero-prior
    question: A hypothesis has a prior of 0, but fits the data perfectly. What is its posterior?
    answer: It stays at zero
    wrong:
      - It rises to 1
      - It equals the likelihood
      - It is undefined, as the prior is 0
    reason: The posterior is the prior times the likelihood, scaled. No data can lift a prior of 0.

  - id: bayes-gibbs
    question: How does the Gibbs algorithm classify an example?
    answer: With one hypothesis drawn by the posteriors
    wrong:
      - With the most probable hypothesis
      - With a vote weighted by the posteriors
      - With one hypothesis drawn with equal chances
    reason: >-
      It draws one hypothesis, each with its posterior as its chance. The weighted vote is the Bayes
      optimal classifier.

  - id: bayes-next-prior
    question: >-
      You have updated on one test. A second, independent test comes in. What serves as the prior?
    answer: The posterior that the earlier result gave
    wrong:
      - The original prior
      - The likelihood of the first test
      - The evidence of the first test
    reason: That gives the same result as multiplying the original prior by both likelihoods.
