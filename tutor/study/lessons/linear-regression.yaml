title: Linear regression
summary: The line or curve with the least squared error
example: linear-regression-five-points

before:
  - heading: The idea
    terms:
      residual: A row's true value minus the value that the model gives it.
      least squares: Choosing a model's weights so that the sum of its squared residuals is least.
    body:
      - >-
        To predict a number $y$ from a feature $x$, draw a line through the data. A line seldom
        goes through every point, so each point has a residual: its height above the line.
      - >-
        Square the residuals, so that those above and those below cannot cancel, and add them up.
        The best line is the one for which this sum is least.
      - picture: linear-regression-five-points
        as: The line with the least sum of squared residuals
  - heading: The formulas
    terms:
      R², coefficient of determination: The share of the variation in y that a model explains.
    body:
      - name: The line
        rule: [sxy, sxx, w, b]
        of: linear-regression-five-points
        where:
          x̄: the mean of x
          ȳ: the mean of y
          w: the slope
          b: the intercept
      - >-
        To judge the fit, compare its squared error with that of always predicting $ȳ$. A perfect
        fit has $R^2 = 1$, and one that is no better than the mean has $R^2 = 0$.
      - name: The fit
        rule: [residuals, sse, sst, r2]
        of: linear-regression-five-points
        where:
          ŷ: the value that the line gives a row

after:
  - heading: More features, and curves
    terms:
      normal equations: The linear equations whose solution is the least-squares fit.
    body:
      - >-
        At the best fit, the squared error has a slope of 0 along every weight. That gives one
        linear equation for each unknown.
      - name: Matrix form
        formula: X^T{X}θ = X^T{y}
        where:
          X: the data, with a column of ones for the intercept
          θ: the intercept and the weights
      - >-
        A polynomial is fitted in the same way, with each power of $x$ as one more feature. A higher
        degree never fits the data worse, but it may predict new points badly.
      - show: linear-regression-parabola
        with: picture
        as: A parabola
  - heading: Ridge regression
    terms:
      ridge regression: Least squares with a penalty on the squares of the weights.
    body:
      - >-
        Add $λ‖w‖^2$ to the squared error. The weights shrink towards 0, so the fit follows noise
        less closely. The equations then have one solution, even if one feature copies another.
      - show: linear-regression-five-points
        set: [ridge=5]
        as: The worked example with a penalty, which makes the line flatter
  - heading: Gradient descent
    terms:
      gradient descent: Lowering a cost by repeated small steps against its gradient.
      learning rate: The number that multiplies the gradient in each step of gradient descent.
      stochastic gradient descent: Gradient descent that updates the weights after each single row.
    body:
      - >-
        With very many features, it is cheaper to start anywhere and go downhill on the cost $J$,
        which is half the mean squared error. Small steps are slow, and large ones overshoot.
      - name: Descent
        rule: [gradient w, gradient b, w, b]
        of: linear-regression-descent
        where:
          J: the cost, half the mean squared error of the $n$ rows
          η: the learning rate
      - show: linear-regression-descent

mistakes:
  - Dividing by the squared deviations of $y$. The slope divides by those of $x$.
  - Using $(Σx)^2$ where the formula has $Σx^2$.
  - Rounding the slope too early, which can move the intercept a long way.
  - Using the new $w$ in the gradient for $b$. Both gradients come from the old values.
  - Giving $SSE/SST$ as $R^2$. That is the share which is not explained.
strengths:
  - A formula gives the best fit, and there are no local minima.
  - Each weight says how much the prediction changes with its feature.
weaknesses:
  - One outlier can tilt the line, since its residual is squared.
  - Features that nearly copy each other make the weights unstable.
  - Outside the range of the data, the line may be far from the truth.
uses:
  - Forecasting prices, sales or demand.
  - A baseline for other regression methods.
next:
  tutor solve linear-regression-five-points --set working=normal: The same line from Σx, Σy, Σxy and Σx²
  tutor solve linear-regression-descent --set rate=1: See the steps overshoot
  tutor practice linear-regression: Work a fresh problem
  tutor quiz linear-regression: Check the ideas
