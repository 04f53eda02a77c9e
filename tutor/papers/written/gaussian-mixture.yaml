questions:
  - id: written/gaussian-mixture-explain
    form: explain
    question: Explain how the EM algorithm fits a Gaussian mixture, with an example.
    points:
      - >-
        Each point is taken to come from one of $k$ Gaussians, each with a mean, a variance and a
        prior. [1]
      - EM starts from a guess of those parameters. [1]
      - >-
        The E step finds the responsibilities: the probability that each point came from each
        Gaussian. [1]
      - >-
        The M step finds each mean, variance and prior again, with the responsibilities as
        weights. [1]
      - The steps repeat until the likelihood hardly rises, which may be at a local optimum. [1]
    example: gaussian-mixture-mml

  - id: written/gaussian-mixture-algorithm
    form: algorithm
    question: Write the EM algorithm for a Gaussian mixture.
    algorithm: gaussian-mixture-mml
    points:
      - >-
        A point's membership, or responsibility, is
        $r = \frac{\pi \cdot p(x)}{\sum (\pi \cdot p(x))}$, where $\pi$ is a component's prior and
        $p$ its density. The sum is over the components. [1]
      - >-
        For $n$ points, a component's new mean is $\mu = \frac{\sum (r \cdot x)}{\sum r}$, and its
        new prior is $\frac{\sum r}{n}$. [1]
      - >-
        Its new variance is $\sigma^2 = \frac{\sum r \cdot (x - \mu)^2}{\sum r}$, with the new
        mean. [1]

  - id: written/gaussian-mixture-kmeans
    form: compare
    question: Compare a Gaussian mixture with k-means.
    needs: [kmeans]
    points:
      - >-
        k-means puts each point in one cluster. A mixture gives it a probability for each
        cluster. [1]
      - >-
        k-means learns only means. A mixture learns variances, or covariance matrices, and priors
        too. [1]
      - k-means prefers round clusters. A mixture can fit ovals of different sizes and tilts. [1]
      - k-means lowers the sum of squared errors. EM raises the likelihood of the mixture. [1]
      - k-means is the limit of EM when all the variances are held equal and shrink to 0. [1]
