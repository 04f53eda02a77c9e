questions:
  - id: written/local-regression-explain
    form: explain
    question: Explain locally weighted regression, with an example.
    points:
      - It keeps all the rows, and fits a new line for each query. [1]
      - >-
        A row at distance $d$ from the query gets a weight, such as
        $K = \exp(-\frac{d^2}{2\tau^2})$, where $\tau$ is the bandwidth. [1]
      - >-
        The line has the least weighted squared error, $\sum K \cdot (y - \hat{y})^2$, so near rows
        count most. [1]
      - The prediction is that line's value at the query. [1]
    example: local-regression-curve

  - id: written/local-regression-linear
    form: compare
    question: >-
      Compare locally weighted and ordinary linear regression. How do you choose the bandwidth?
    needs: [linear-regression]
    points:
      - >-
        Ordinary regression fits one line for all queries. Local regression fits one for each, so it
        can follow a curve. [1]
      - >-
        Ordinary regression is eager, and keeps only its weights. Local regression is lazy, and
        keeps all the rows. [1]
      - Local regression needs no training, but each prediction is slower. [1]
      - A small bandwidth follows the noise, and a very large one gives the ordinary line. [1]
      - Choose the bandwidth with the least error on held-out rows. [1]
