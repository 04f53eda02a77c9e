title: Locally weighted regression
summary: A new line for each query, fitted to the rows near it
example: local-regression-curve

before:
  - heading: The idea
    terms:
      bandwidth: The distance over which a row's weight fades in locally weighted regression.
    body:
      - >-
        One line cannot follow a curve, but a short piece of a curve is nearly straight. So wait
        for the query, and then fit a line that cares most about the rows near it.
      - >-
        That line gives one prediction, and is thrown away. Like KNN, this is a lazy learner: it
        keeps all the data, and does its work when it is asked.
      - picture: local-regression-curve
        as: The line follows the curve only near the query
  - heading: The formulas
    body:
      - Each row's squared error is multiplied by its weight. The rest is ordinary least squares.
      - name: The line
        rule: [weights, mean x, mean y, sxy, sxx, w, b]
        of: local-regression-curve
        where:
          K: a row's weight
          d: its distance from the query
          τ: the bandwidth
          w: the slope
          b: the intercept

after:
  - heading: The bandwidth
    body:
      - >-
        With a small $τ$ only the nearest rows count, so the predictions follow their noise. With a
        large $τ$ every weight is near 1, and the result is the ordinary least-squares line.
      - show: local-regression-curve
        set: [bandwidth=9]
        with: picture
        as: A large bandwidth misses the bend

mistakes:
  - Dividing by $2τ$ or by $τ^2$ in the weight. It is $2τ^2$.
  - Using the plain means. They are weighted too.
  - Using one query's line for another query.
strengths:
  - It follows a curve of any shape, with no features to invent.
  - There is no training.
weaknesses:
  - Each prediction needs all the data and a new fit.
  - With many features, few rows are near any query.
uses:
  - Drawing a smooth trend through a scatter plot.
  - Learning how a robot's arm responds, from stored movements.
next:
  tutor solve local-regression-curve --set query=4 --plot: See another query get another line
  tutor practice local-regression: Work a fresh problem
  tutor quiz local-regression: Check the ideas
