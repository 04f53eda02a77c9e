title: Bayes' theorem
summary: Update the probability of each hypothesis when data is seen
example: bayes-positive-test

before:
  - heading: The idea
    body:
      - >-
        Several hypotheses could explain what you see, and just one of them is true. It is easy to
        say how probable the data is under each. You want the reverse: how probable each hypothesis
        is, given the data.
      - >-
        Two things count: how probable the hypothesis was to begin with, and how well it explains
        the data. Multiply them, and scale the products so that they add up to 1.
    terms:
      prior, prior probability: The probability of a hypothesis before the data is seen.
      posterior, posterior probability: The probability of a hypothesis once the data is seen.
      evidence, total probability: >-
        The probability of the data over all the hypotheses: the sum of prior times likelihood.
  - heading: The formulas
    body:
      - name: Posterior
        rule: [products, evidence, posteriors]
        of: bayes-positive-test
        where:
          P(h): the prior of the hypothesis $h$
          P(D | h): the likelihood, or how probable the data $D$ is if $h$ is true
          P(D): the evidence. The sum is over the hypotheses
          P(h | D): the posterior
      - >-
        The MAP hypothesis has the highest product, so you need not divide to find it. The maximum
        likelihood (ML) hypothesis has the highest $P(D | h)$. With equal priors they are the same.
    terms:
      maximum likelihood hypothesis, ML hypothesis: >-
        The hypothesis under which the data is most probable, whatever the priors.

after:
  - heading: More observations
    body:
      - >-
        One positive test was not enough, as the disease is so rare that most positive tests are
        false. If observations are independent under each hypothesis, multiply their likelihoods.
        That is the same as taking each posterior as the prior for the next observation.
      - name: Observations
        rule: products
        of: bayes-two-tests
        where: {d: one observation}
      - {show: bayes-two-tests, as: The same patient after two positive tests}
  - heading: The Bayes optimal classifier
    body:
      - >-
        To classify a new example, do not trust the MAP hypothesis alone. Let every hypothesis vote
        for the class that it gives, with its posterior as its weight. With the same hypotheses and
        priors, no classifier does better on average.
      - {show: bayes-optimal-class, as: Two hypotheses outvote the likeliest, with: formulas}
      - >-
        That is costly when there are many hypotheses. The Gibbs algorithm draws one at random, by
        the posteriors, and uses it alone. If the priors are right, its expected error is at most
        twice as large.
    terms:
      Bayes optimal classifier: >-
        It gives the class whose hypotheses have the highest total posterior.
      Gibbs algorithm: It classifies with one hypothesis, drawn at random by the posteriors.

mistakes:
  - Taking $P(D | h)$ for $P(h | D)$.
  - Leaving out the prior. A rare cause stays rare until the data is strong.
  - Giving a product as a posterior. Divide by the evidence first.
  - Adding the likelihoods of several observations. Multiply them.
  - Giving the MAP hypothesis's class as the Bayes optimal class.
strengths:
  - It combines earlier knowledge with data, and says how sure the result is.
weaknesses:
  - It needs priors, which are often guesses.
  - The sum over every hypothesis may be too large to work out.
uses:
  - Reading a medical test, tracing a fault to its source, and judging other classifiers.
next:
  tutor practice bayes: work a fresh problem
  tutor solve bayes-three-machines: see three hypotheses worked
  tutor explain naive-bayes: learn the likelihoods from a table
