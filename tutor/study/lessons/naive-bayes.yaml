title: Naive Bayes
summary: Multiply the evidence for each class
example: naive-bayes-play-tennis

before:
  - heading: The idea
    body:
      - >-
        Which class is the most probable, given the query's values? Bayes' rule turns that round:
        how common is each class, and how often does it produce such values?
      - >-
        Few rows, or none, will match the whole query. So look at one attribute at a time, and
        multiply the results. That is right only if the attributes are independent within each
        class. They seldom are, which is why the method is called naive, but the likeliest class
        often comes out on top all the same.
    terms:
      conditional independence, naive assumption: >-
        Once the class is known, the value of one attribute tells nothing about another's.
      maximum a posteriori, MAP: The rule that picks the class with the highest posterior.

  - heading: The formulas
    body:
      - name: Counts
        rule: [priors, likelihoods]
        of: naive-bayes-play-tennis
        where:
          P(c): the prior of class $c$, which is its share of all $n$ rows
          P(x | c): the likelihood of the value $x$ in that class
          count(c): the number of rows in the class
          count(x, c): how many of those rows have the value $x$
      - name: Posterior
        rule: [scores, posteriors]
        of: naive-bayes-play-tennis
        where:
          Π: the product over the query's values
          Σ: the sum over the classes
          P(c | Query): the posterior, or how probable the class is for this query
      - >-
        Every score is divided by the same sum, so the highest score gives the class. Divide only
        when a probability is asked for.
    terms:
      normalising: >-
        The posterior is the prior times the likelihood, divided by the sum of that over all the
        classes.

after:
  - heading: A count of zero
    body:
      - >-
        If no row of a class has the query's value, that likelihood is 0. Then so is the score,
        however well the other values fit:
      - {show: naive-bayes-zero-count, set: [smoothing=0], as: With plain counts}
      - Smoothing adds a little to every count, so that no value is ruled out.
      - name: Laplace
        rule: likelihoods
        of: naive-bayes-zero-count
        where:
          s: what is added<<, from `smoothing`>>. Laplace smoothing adds 1
          k: the number of different values that the attribute has
      - {show: naive-bayes-zero-count, as: With Laplace smoothing}
      - The m-estimate adds $m$ imagined rows to each class, shared evenly among the values.
      - name: m-estimate
        rule: likelihoods
        of: naive-bayes-play-tennis
        set: [m=3]
        where:
          m: the number of imagined rows, shared equally among the $k$ values
      - Some courses smooth the priors too. For that, use `prior_smoothing`.
      - name: Smoothed prior
        rule: priors
        of: naive-bayes-zero-count
        set: [prior_smoothing=1]
        where: {K: the number of classes}
    terms:
      Laplace smoothing, Laplace correction, smoothing, zero frequency problem: >-
        Adding 1 to each count, so that one value that a class has never had cannot rule it out.
      m-estimate: >-
        A likelihood found as if each class had $m$ more rows, shared evenly among the values.

  - heading: A value that is not known
    body:
      - >-
        If the query has no value for an attribute, leave that factor out of every score. Over all
        of its values, the likelihoods in a class add up to 1.
      - {show: naive-bayes-given-tables, as: A patient who was not asked about sneezing}

  - heading: Measurements
    body:
      - >-
        A measurement seldom repeats, so counting is no use. Fit a normal curve to each class, and
        take its height at the query's value as the likelihood.
      - name: Gaussian
        rule: [means, variances, attribute Weight/likelihoods]
        of: naive-bayes-gaussian
        where:
          μ, σ^2: the mean and the variance, over the rows of one class
          p(x | c): the curve's height, or density. It can be more than 1
      - show: naive-bayes-gaussian
        with: picture
        as: The query's weight is more usual for an apple, but its green skin is not.
    terms:
      Gaussian naive Bayes: >-
        Naive Bayes in which a measurement follows a normal curve within each class.

  - heading: Text
    body:
      - >-
        Treat a document as a bag of words, in no order. Each word is a value, and is a factor as
        often as it occurs. Now $count(c)$ is the number of words in the class, and $k$ is the size
        of the vocabulary. A word that no training document has is passed over.
      - {show: naive-bayes-text, as: A document that has one word three times, with: formulas, number: 3}
    terms:
      multinomial naive Bayes, bag of words: >-
        Naive Bayes on how often each word occurs in a document, whatever their order.

mistakes:
  - Leaving the prior out of a score.
  - Dividing by the rows that have the value. A likelihood divides by the rows of the class.
  - Adding 1 to each count, but not $k$ to the denominator.
  - Giving a score as the probability of the class. Divide by the sum of the scores first.
  - Putting $σ$ where $σ^2$ belongs in the normal curve.
strengths:
  - One pass of counting trains it. It needs few rows, and copes with very many attributes.
weaknesses:
  - Attributes that say the same thing are counted twice, so the posteriors are often too sure.
  - It cannot learn that two values matter only together, as in XOR.
uses:
  - Filtering spam, sorting documents by subject, and suggesting a diagnosis from symptoms.
next:
  tutor practice naive-bayes: work a fresh problem
  tutor solve naive-bayes-gaussian: see a measurement worked in full
  tutor explain confusion: score a classifier's predictions
