questions:
  - id: written/bayes-explain
    form: explain
    question: State and explain Bayes' theorem, with an example.
    points:
      - 'For a hypothesis $h$ and data $D$, $P(h \mid D) = \frac{P(D \mid h) P(h)}{P(D)}$. [1]'
      - 'The prior $P(h)$ is the probability of $h$ before the data is seen. [1]'
      - 'The likelihood $P(D \mid h)$ is the probability of the data if $h$ is true. [1]'
      - >-
        The evidence $P(D)$ is the sum of prior times likelihood over all the hypotheses, if exactly
        one of them is true. [1]
      - 'The posterior $P(h \mid D)$ is the probability of $h$ once the data is seen. [1]'
    example: bayes-three-machines

  - id: written/bayes-map
    form: explain
    question: Explain the maximum a posteriori (MAP) hypothesis, with an example.
    points:
      - It is the hypothesis that is most probable once the data is seen. [1]
      - >-
        By Bayes' theorem, it has the highest product $P(D \mid h) P(h)$. [1]
      - '$P(D)$ can be left out, since it is the same for every hypothesis. [1]'
      - A hypothesis with a very low prior can lose, even if it explains the data best. [1]
    example: bayes-positive-test

  - id: written/bayes-optimal
    form: explain
    question: Explain the Bayes optimal classifier, with an example.
    points:
      - Every hypothesis votes for the class that it gives, with its posterior as its weight. [1]
      - >-
        The class $c$ with the highest total over the hypotheses, $\sum P(c \mid h) P(h \mid D)$, is
        chosen. [1]
      - That class can differ from the one that the MAP hypothesis gives. [1]
      - With the same hypotheses and priors, no classifier does better on average. [1]
      - It is costly, since it needs the posterior of every hypothesis. [1]
    example: bayes-optimal-class

  - id: written/bayes-updating
    form: explain
    question: Explain how Bayes' theorem combines several observations, with an example.
    points:
      - >-
        If the observations are independent under each hypothesis, their likelihoods are
        multiplied. [1]
      - >-
        Each hypothesis's product is multiplied by its prior, and the results are scaled to add up
        to 1. [1]
      - That is the same as taking each posterior as the prior for the next observation. [1]
      - The order of the observations does not change the result. [1]
    example: bayes-two-tests

  - id: written/bayes-map-ml
    form: compare
    question: Compare the MAP and the maximum likelihood (ML) hypotheses.
    points:
      - 'The ML hypothesis has the highest $P(D \mid h)$. [1]'
      - 'The MAP hypothesis has the highest $P(D \mid h) P(h)$, so it uses the prior too. [1]'
      - With equal priors they are the same. [1]
      - With little data, ML overfits more easily. With more data, the prior matters less. [1]

  - id: written/bayes-gibbs
    form: compare
    question: Compare the Gibbs algorithm and the Bayes optimal classifier.
    points:
      - >-
        The Bayes optimal classifier takes a vote of all the hypotheses, weighted by their
        posteriors. [1]
      - Gibbs draws one hypothesis at random, by the posteriors, and uses it alone. [1]
      - Gibbs is cheaper, since only one hypothesis has to classify the row. [1]
      - If the priors are right, the expected error of Gibbs is at most twice the optimal one. [1]

  - id: written/bayes-derive
    form: derive
    question: Derive Bayes' theorem from the definition of conditional probability.
    points:
      - 'The definition gives $P(h, D) = P(h \mid D) P(D)$. [1]'
      - 'In the same way, $P(h, D) = P(D \mid h) P(h)$. [1]'
      - >-
        Setting the two equal and dividing by $P(D)$ gives
        $P(h \mid D) = \frac{P(D \mid h) P(h)}{P(D)}$. [1]
      - >-
        If exactly one of the hypotheses is true, $P(D) = \sum P(D \mid h) P(h)$, over all of
        them. [1]

  - id: written/bayes-least-squares
    form: derive
    question: >-
      Show that, with normal noise, the maximum likelihood hypothesis has the least squared error.
    needs: [linear-regression]
    points:
      - >-
        Assume that each target is $y = h(x) + e$, with independent normal noise of mean 0 and the
        same variance $\sigma^2$. [1]
      - >-
        The likelihood is then a constant times the product, over the rows, of
        $\exp(-\frac{(y - h(x))^2}{2\sigma^2})$. [1]
      - 'Its logarithm is a constant minus $\frac{1}{2\sigma^2} \sum (y - h(x))^2$. [1]'
      - >-
        The logarithm is an increasing function, so the likelihood is highest where
        $\sum (y - h(x))^2$ is least. [1]

  - id: written/bayes-mdl
    form: define
    question: >-
      State the minimum description length (MDL) principle, and its link with the MAP hypothesis.
    points:
      - >-
        Choose the hypothesis with the least total length: its own, plus that of the data given the
        hypothesis. [1]
      - 'The best code takes $-\log_2(p)$ bits for something that has probability $p$. [1]'
      - >-
        The MAP hypothesis has the least $-\log_2(P(h)) - \log_2(P(D \mid h))$, so with the best
        codes MDL chooses it. [1]
      - MDL weighs a hypothesis's size against its errors, which guards against overfitting. [1]

  - id: written/bayes-strengths
    form: strengths
    question: Give the features of Bayesian learning, and its practical difficulties.
    points:
      - It combines earlier knowledge with the data. [1]
      - Each example can raise or lower a hypothesis's probability, and need not rule it out. [1]
      - It gives probabilities, so it says how sure a prediction is. [1]
      - It needs priors and likelihoods, which are often guesses. [1]
      - A sum over all the hypotheses may be too large to work out. [1]
