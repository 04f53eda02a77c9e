topic: linear-regression
questions:
  - id: slope
    question: Σ(x − x̄)(y − ȳ) = 12, Σ(x − x̄)² = 8 and Σ(y − ȳ)² = 24. What is the least-squares slope?
    answer: 1.5
    wrong: [0.5, 0.67, 3]
    reason: The slope divides the products by the squared deviations of x, so it is 12/8.
  - id: intercept
    question: A least-squares line has slope 2. The mean of x is 3 and the mean of y is 10. What is its intercept?
    answer: 4
    wrong: [-17, 7, 16]
    reason: The line goes through the means, so b = 10 − 2·3.
  - id: r-squared
    question: A fit has SSE = 10, and Σ(y − ȳ)² = 50. What is R²?
    answer: 0.8
    wrong: [0.2, 0.64, -4]
    reason: R² = 1 − 10/50. The ratio 0.2 is the share that is not explained.
  - id: ridge-value
    question: For y = wx with no intercept, Σxy = 24 and Σx² = 4. What is w with the ridge penalty 2w²?
    answer: 4
    wrong: [6, 6.5, 12]
    reason: λ is added to Σx², so w = 24/(4 + 2).
  - id: descent-step
    question: Gradient descent has w = 1, a gradient of −4 and a learning rate of 0.1. What is the next w?
    answer: 1.4
    wrong: [-3, 0.6, 5]
    reason: The step goes against the gradient, so w = 1 − 0.1·(−4).
  - id: what-is-least
    question: What does least squares make as small as it can?
    answer: The sum of squared vertical gaps
    wrong:
      - The sum of squared perpendicular gaps
      - The square of the sum of the gaps
      - The largest of the squared vertical gaps
    reason: A residual is y − ŷ, which is measured along the y axis. Each is squared before they are added.
  - id: higher-degree
    question: The degree of a least-squares polynomial is raised. What happens to its SSE on the training data?
    answer: It falls or stays the same
    wrong:
      - It rises once the model overfits
      - It falls and then rises
      - It stays the same
    reason: The new power can have a weight of 0, so the old fit is still available. It is the error on new data that can rise.
  - id: large-penalty
    question: In ridge regression with a free intercept, λ becomes very large. What do the predictions approach?
    answer: The mean of the targets
    wrong:
      - Zero
      - The median target
      - The least-squares line
    reason: The weights go to 0. The intercept is not penalised, and the best constant is the mean of y.
  - id: copied-feature
    question: One feature is exactly twice another. What goes wrong in the normal equations?
    answer: Many different fits solve them
    wrong:
      - They have no solution
      - They give both features a weight of zero
      - They stop being linear in the weights
    reason: Weight can pass from one feature to the other with no change in the fit, so XᵀX has no inverse.
