questions:
  - id: written/linear-regression-explain
    form: explain
    question: Explain simple linear regression by least squares, with an example.
    points:
      - 'It predicts a number from one feature, with the line $\hat{y} = wx + b$. [1]'
      - 'The best line has the least sum of squared residuals, $\sum (y - \hat{y})^2$. [1]'
      - 'The slope is $w = \frac{\sum (x - \bar{x})(y - \bar{y})}{\sum (x - \bar{x})^2}$. [1]'
      - 'The intercept is $b = \bar{y} - w\bar{x}$. [1]'
    example: linear-regression-five-points

  - id: written/linear-regression-fit
    form: explain
    question: Explain how SSE and R² measure the fit of a regression, with an example.
    points:
      - 'SSE is the sum of the squared residuals, $\sum (y - \hat{y})^2$. [1]'
      - 'SST is the squared error of always predicting the mean, $\sum (y - \bar{y})^2$. [1]'
      - >-
        $R^2 = 1 - \frac{\text{SSE}}{\text{SST}}$ is the share of the variation in $y$ that the
        model explains. [1]
      - It is 1 for a perfect fit, and 0 for a model that does just as well as the mean. [1]
    example: linear-regression-five-points

  - id: written/linear-regression-multiple
    form: explain
    question: Explain multiple linear regression and the normal equations, with an example.
    points:
      - The prediction is a weighted sum of several features, plus an intercept. [1]
      - 'The data is written as a matrix $X$, with a column of ones for the intercept. [1]'
      - >-
        Setting the gradient of the squared error to 0 gives the normal equations,
        $X^T X \theta = X^T y$. [1]
      - 'Their solution, $\theta = (X^T X)^{-1} X^T y$, holds the intercept and the weights. [1]'
      - >-
        That inverse exists, and the solution is unique, unless a column of $X$ is a linear
        combination of the others. [1]
    example: linear-regression-two-features

  - id: written/linear-regression-descent
    form: explain
    question: Explain gradient descent for linear regression, with an example.
    points:
      - >-
        It starts from any weights, and lowers a cost $J$, such as half the mean squared error. [1]
      - >-
        For that cost, the gradient in $w$ is the mean of $(\hat{y} - y)x$, and in $b$ the mean of
        $\hat{y} - y$. [1]
      - >-
        Each step subtracts the learning rate $\eta$ times the gradient, from $w$ and $b$
        together. [1]
      - The steps repeat until the cost hardly changes, or for a set number of iterations. [1]
      - Too small a rate is slow, and too large a rate overshoots. [1]
    example: linear-regression-descent

  - id: written/linear-regression-polynomial
    form: explain
    question: Explain polynomial regression, with an example. How do you choose the degree?
    points:
      - 'It fits a curve, by taking each power of $x$ as one more feature. [1]'
      - The model is still linear in its weights, so least squares finds them. [1]
      - Too low a degree underfits, and too high a degree follows the noise. [1]
      - >-
        A higher degree never fits the training rows worse, so choose the degree by the error on
        held-out rows. [1]
    example: linear-regression-parabola

  - id: written/linear-regression-ridge
    form: explain
    question: What is regularisation? Explain ridge regression, with an example.
    points:
      - >-
        Regularisation adds a penalty on a model's complexity to its error, to reduce
        overfitting. [1]
      - 'Ridge regression adds $\lambda \sum w^2$ to the squared error. [1]'
      - >-
        A larger $\lambda$ shrinks the weights towards 0, which lowers the variance but adds
        bias. [1]
      - '$\lambda$ is chosen by the error on held-out rows, as in cross-validation. [1]'
    example: linear-regression-ridge

  - id: written/linear-regression-derive
    form: derive
    question: Derive the least-squares slope and intercept of a line.
    points:
      - >-
        The squared error is $E = \sum (y - wx - b)^2$, and both of its derivatives are 0 at the
        minimum. [1]
      - 'The derivative in $b$ gives $-2 \sum (y - wx - b) = 0$. [1]'
      - 'Dividing by the number of rows gives $b = \bar{y} - w\bar{x}$. [1]'
      - 'The derivative in $w$ gives $-2 \sum x(y - wx - b) = 0$. [1]'
      - 'Putting in $b$ gives $\sum x(y - \bar{y}) = w \sum x(x - \bar{x})$. [1]'
      - >-
        Deviations from a mean add up to 0, so
        $w = \frac{\sum (x - \bar{x})(y - \bar{y})}{\sum (x - \bar{x})^2}$. [1]

  - id: written/linear-regression-bias-variance
    form: define
    question: Define bias and variance, and state the trade-off between them.
    points:
      - Bias is how far a model's mean prediction, over many training sets, is from the truth. [1]
      - Variance is how much its prediction changes from one training set to another. [1]
      - The expected squared error is the square of the bias, plus the variance, plus the noise. [1]
      - >-
        Too simple a model has high bias, and underfits: it does badly even on the training
        rows. [1]
      - >-
        Too flexible a model has high variance, and overfits: it does well on the training rows, but
        not on new ones. [1]
      - >-
        More flexibility usually lowers the bias and raises the variance, so the best model lies
        between. [1]

  - id: written/linear-regression-batch-stochastic
    form: compare
    question: Compare batch, stochastic and mini-batch gradient descent.
    points:
      - Batch descent uses all the rows for each update. [1]
      - Stochastic descent updates after each single row. [1]
      - Batch steps are smooth, but costly on much data. Stochastic steps are cheap, but noisy. [1]
      - >-
        Mini-batch descent updates after each small group of rows, which lies between the two in
        cost and noise. [1]

  - id: written/linear-regression-ridge-lasso
    form: compare
    question: Compare ridge (L2) and lasso (L1) regularisation. How do you choose between them?
    points:
      - 'Ridge adds the penalty $\lambda \sum w^2$, and lasso adds $\lambda \sum |w|$. [1]'
      - Lasso can make weights exactly 0, so it selects features. Ridge only shrinks them. [1]
      - A formula gives ridge's weights. Lasso in general needs an iterative method. [1]
      - >-
        Lasso suits data in which few features matter, and ridge data in which many matter a
        little. [1]

  - id: written/linear-regression-strengths
    form: strengths
    question: Give the advantages and disadvantages of linear regression.
    points:
      - A formula gives the best fit, and there is no local minimum to be caught in. [1]
      - >-
        Each weight says how much the prediction changes with its feature, while the others stay
        fixed. [1]
      - It misses a curved relation, unless features are added for it. [1]
      - One outlier can tilt the line, since its residual is squared. [1]
      - Features that nearly copy each other make the weights unstable. [1]
