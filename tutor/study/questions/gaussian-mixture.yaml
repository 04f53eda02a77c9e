topic: gaussian-mixture
questions:
  - id: gaussian-mixture-e-step
    question: What does the E-step of EM compute for a Gaussian mixture?
    answer: The probability that each point came from each component
    wrong:
      - The new mean and variance of each component
      - The number of components that fits the whole data set best
      - The distance between each pair of components
    reason: These probabilities are the responsibilities. The M-step then uses them as weights.

  - id: gaussian-mixture-m-step
    question: What does the M-step of EM update in a Gaussian mixture?
    answer: The means, variances and mixing weights
    wrong:
      - The responsibilities, densities and labels
      - The number of components, and their order
      - The positions and scales of the data points
    reason: >-
      It refits each component to all the points, weighted by the responsibilities from the E-step.

  - id: gaussian-mixture-responsibility
    question: >-
      Two components have priors 0.6 and 0.4. Their densities at a point are 0.4 and 0.15. What is
      the first one's responsibility for it?
    answer: 0.80
    wrong: [0.24, 0.73, 0.60]
    reason: >-
      Multiply prior by density, and divide by the total: 0.24/(0.24 + 0.06) = 0.8.

  - id: gaussian-mixture-prior
    question: >-
      Over 10 points, a component's responsibilities add up to 4. What is its new mixing weight?
    answer: 0.4
    wrong: [4, 0.25, 2.5]
    reason: It accounts for 4 points' worth of the 10, so its weight is 4/10.

  - id: gaussian-mixture-likelihood
    question: What does each iteration of EM guarantee about the likelihood of the data?
    answer: It does not fall
    wrong: [It does not rise, It reaches its global maximum, It rises by the same amount]
    reason: EM climbs towards a local optimum, which can depend on the start.

  - id: gaussian-mixture-against-kmeans
    question: What can a Gaussian mixture with full covariances model that k-means does not?
    answer: Elliptical clusters with different spreads
    wrong:
      - Clusters shaped like rings inside rings
      - Data with more than two features
      - Data with more than two clusters
    reason: Each component has its own covariance, which gives it a size, a shape and a direction.

  - id: gaussian-mixture-collapse
    question: >-
      A component's mean settles on one data point, and its variance shrinks towards 0. What happens
      to the likelihood?
    answer: It grows without limit
    wrong: [It falls towards zero, It settles at exactly 1, It stops depending on that point]
    reason: >-
      The density at that point becomes as large as you like. The fit is useless, so programs set a
      floor on the variance.
