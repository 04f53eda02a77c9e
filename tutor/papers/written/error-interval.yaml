questions:
  - id: written/error-interval-explain
    form: explain
    question: >-
      Explain sample error, true error and the confidence interval for an error, with an example.
    points:
      - >-
        The sample error $p$ is the share of the $n$ test examples that a classifier gets wrong. [1]
      - The true error is the chance that it gets a new, randomly drawn example wrong. [1]
      - >-
        The standard deviation of the sample error is about
        $\sigma = \sqrt{\frac{p(1 - p)}{n}}$. [1]
      - >-
        The interval is $p \pm z\sigma$, where $z$ comes from the normal table for the confidence
        level. [1]
      - >-
        It needs about 30 or more test examples, drawn independently and never used in training, and
        a $p$ that is not too near 0 or 1. [1]
    example: error-interval-mitchell

  - id: written/error-interval-difference
    form: explain
    question: >-
      Explain how to test whether one hypothesis is really better than another, with an example.
    points:
      - >-
        Test each on its own examples, $n_1$ and $n_2$ of them, and take the difference of their
        sample errors, $d = p_1 - p_2$. [1]
      - >-
        The variances add, so $\sigma^2 = \frac{p_1(1 - p_1)}{n_1} + \frac{p_2(1 - p_2)}{n_2}$. [1]
      - 'The confidence interval for the true difference is $d \pm z\sigma$. [1]'
      - >-
        If it includes 0, the test does not show, at that confidence, that either is better. If not,
        the one with the lower error is taken as better. [1]
    example: error-interval-difference

  - id: written/error-interval-cross-validation
    form: explain
    question: Explain k-fold cross-validation, with an example.
    needs: [nearest-centroid]
    points:
      - 'The rows are cut into $k$ folds of about the same size. [1]'
      - Each fold in turn is the test set, for a model that is trained on all the other folds. [1]
      - 'The mean of the $k$ scores estimates how well the method does on new rows. [1]'
      - >-
        Every row is tested once, so it depends less on luck than one split does, but it needs $k$
        trainings. [1]
    example: nearest-centroid-folds

  - id: written/error-interval-sets
    form: compare
    question: Compare the training, validation and test sets. Why are all three needed?
    points:
      - The training set is used to fit a model's parameters, such as its weights. [1]
      - >-
        The validation set is used to choose between models, or settings such as the depth of a
        tree. [1]
      - The test set is used only at the end, to estimate the error on new rows. [1]
      - The error on rows that were used to fit or to choose a model tends to be too low. [1]
