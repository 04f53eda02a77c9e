title: Gaussian mixtures and EM
summary: Fit bell curves, and share each point between them
example: gaussian-mixture-mml

before:
  - heading: The idea
    body:
      - >-
        Suppose that each point was drawn from one of $k$ bell curves, but nobody noted which. Each
        curve, or component, has a mean, a variance and a prior: the share of the points that it
        makes. Fit the curves, and you have a soft clustering.
      - >-
        Expectation-maximisation (EM) guesses the curves and then repeats two steps. The E step asks
        how likely each point is to have come from each curve. The M step fits each curve again,
        with those probabilities as weights.
    terms:
      expectation-maximisation, expectation-maximization, EM algorithm: >-
        Fitting a model with hidden labels by turns: estimate the labels' probabilities (E), then
        refit the model to them (M).
      component, mixing weight: >-
        A component is one bell curve of a mixture. Its prior is the share of all the points that it
        accounts for.

  - heading: The E step
    body:
      - name: Density
        rule: densities
        of: gaussian-mixture-mml
        where:
          p(x): the height of a curve at $x$, its density
          μ, σ^2: the curve's mean and variance
          π: the circle's constant here, not a prior
      - name: E step
        rule: iteration 1/memberships
        of: gaussian-mixture-mml
        where:
          r_j: a point's membership of curve $j$, also called its responsibility
          p_j: the density of curve $j$ at the point
          π_j: the prior of curve $j$; the sum is over all the curves
    terms:
      E step, responsibility: >-
        The E step finds each responsibility: the probability that a point came from a component,
        given where the point is.

  - heading: The M step
    body:
      - name: M step
        rule: [counts, iteration 1/means, iteration 1/variances, iteration 1/priors]
        of: gaussian-mixture-mml
        where:
          r: the membership of point $x$ in the curve; the sums are over the points
          N: how many points' worth the curve has
          π: its new prior
          n: the number of points
      - With several features the variance becomes a covariance matrix, and each cluster an oval.
    terms:
      M step: Refitting each component's mean, variance and prior, weighted by the responsibilities.

after:
  - heading: When to stop
    body:
      - >-
        The likelihood is the density that the mixture gives to the data as a whole. No iteration
        can lower it, so stop when it hardly rises or, as here, when the memberships settle. That
        may be a local optimum, so try several starts. k-means is the limit of EM when all the
        variances are equal and tiny.
    terms:
      likelihood, log-likelihood: >-
        How probable the data is under a model. Its logarithm is a sum with one term for each point.

mistakes:
  - Putting the standard deviation where the variance belongs, or the reverse.
  - Leaving the priors out of the E step.
  - Using the old mean in the new variance.
  - Dividing a mean or variance by $n$. Divide by $N$.
strengths:
  - Clusters can differ in size, width and tilt, and the memberships are probabilities.
weaknesses:
  - You must choose $k$, the start matters, and the clusters must be roughly bell-shaped.
  - A curve can collapse on to one point, with a variance of 0.
uses:
  - Telling speakers apart, finding the background in a video, and flagging unlikely points.
next:
  tutor practice gaussian-mixture: work a fresh problem
  tutor explain fuzzy-cmeans: see a simpler soft method
