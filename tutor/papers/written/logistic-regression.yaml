questions:
  - id: written/logistic-regression-explain
    form: explain
    question: Explain how logistic regression classifies a point, with an example.
    points:
      - 'It takes a weighted sum of the features, $z = \sum wx + b$. [1]'
      - >-
        The sigmoid $p = \frac{1}{1 + \exp(-z)}$ turns that into the probability of the positive
        class. [1]
      - 'The point is positive if $p$ is at least a half, which is where $z \geq 0$. [1]'
      - So the boundary between the classes is a straight line or a plane. [1]
    example: logistic-regression-hours

  - id: written/logistic-regression-training
    form: explain
    question: Explain how logistic regression is trained, with an example.
    points:
      - >-
        A row's loss is its cross-entropy: $-\ln(p)$ for a positive row, and $-\ln(1 - p)$ for a
        negative one. [1]
      - No formula gives the weights with the least mean loss, so gradient descent is used. [1]
      - >-
        With $y$ as 1 or 0, the gradient in $w$ is the mean of $(p - y)x$, and in $b$ the mean of
        $p - y$. [1]
      - 'Each step subtracts the learning rate $\eta$ times the gradient. [1]'
    example: logistic-regression-one-step

  - id: written/logistic-regression-linear
    form: compare
    question: Compare linear regression and logistic regression.
    needs: [linear-regression]
    points:
      - >-
        Linear regression predicts a number. Logistic regression predicts a class, by its
        probability. [1]
      - >-
        Linear regression gives the weighted sum itself. Logistic regression puts it through the
        sigmoid. [1]
      - Linear regression lowers the squared error, and logistic regression the cross-entropy. [1]
      - >-
        A formula gives the weights of linear regression. Logistic regression needs an iterative
        method. [1]

  - id: written/logistic-regression-naive-bayes
    form: compare
    question: >-
      Compare generative and discriminative classifiers, using naive Bayes and logistic regression.
    needs: [naive-bayes]
    points:
      - >-
        Naive Bayes is generative: it learns $P(c)$ and $P(x \mid c)$, and then uses Bayes'
        theorem. [1]
      - 'Logistic regression is discriminative: it learns $P(c \mid x)$ directly. [1]'
      - >-
        Naive Bayes assumes that the features are independent within each class. Logistic regression
        does not. [1]
      - Naive Bayes often does better with few rows, and logistic regression with many. [1]
