topic: local-regression
questions:
  - id: weight
    question: A row is 2 from the query, and τ = 2. What is its weight exp(−d²/(2τ²))?
    answer: 0.61
    wrong: [0.37, 0.78, 1.65]
    reason: The exponent is −4/(2·4) = −0.5.
  - id: weight-at-the-query
    question: A row lies exactly at the query, and τ = 2. What is its weight exp(−d²/(2τ²))?
    answer: 1
    wrong: [0, 0.125, 0.5]
    reason: Its distance is 0, and exp(0) = 1 for any bandwidth.
  - id: weighted-mean
    question: Two rows have x = 2 and x = 8, with the weights 1 and 0.5. What is the weighted mean of x?
    answer: 4
    wrong: [3, 5, 6]
    reason: It is (1·2 + 0.5·8)/(1 + 0.5). Divide by the sum of the weights, not by the number of rows.
  - id: how-many-fits
    question: There are 20 rows and 5 different queries. How many lines does locally weighted regression fit?
    answer: 5
    wrong: [1, 4, 20]
    reason: The weights depend on the query, so each query needs one fit of its own.
  - id: large-bandwidth
    question: What does locally weighted regression become as the bandwidth grows very large?
    answer: Ordinary linear regression
    wrong:
      - The nearest row's target
      - The mean of the targets
      - A curve through the rows
    reason: Every weight approaches 1, so each query gets the same least-squares line.
  - id: small-bandwidth
    question: What is the danger of a very small bandwidth?
    answer: Noise decides each prediction
    wrong:
      - The fit is too smooth
      - Far rows count too much
      - The weights turn negative
    reason: Very few rows have any weight, so their noise decides the line.
  - id: lazy
    question: What must locally weighted regression keep in order to predict?
    answer: Its training examples
    wrong:
      - One slope and one intercept
      - A fixed weight for each row
      - The means of the features
    reason: It is a lazy learner. The weights and the line are worked out only when a query arrives.
  - id: what-is-weighted
    question: In the sum that a local fit makes least, what does a row's weight multiply?
    answer: Its squared error
    wrong:
      - Its target value
      - Its distance from the query
      - The slope of the line
    reason: The sum is ΣK(y − ŷ)², so an error near the query costs more than one far from it.
