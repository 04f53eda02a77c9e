title: The perceptron
summary: Move a line after each mistake
example: perceptron-four-points

before:
  - heading: The idea
    body:
      - >-
        A perceptron is a single unit that says yes or no. It adds up its inputs, each times a
        weight, and fires if the sum reaches a threshold. So it draws a straight line, and gives one
        class to each side.
      - picture: perceptron-and
        as: One line sets the only true row of AND apart.
      - >-
        It learns a row at a time. A right output changes nothing. A wrong one moves the line
        towards putting that row right.
    terms:
      threshold unit: A unit that fires when its net input reaches a threshold, and else does not.
      linearly separable: >-
        Two classes are linearly separable if a line, or in more dimensions a plane, has one on each
        side.

  - heading: The perceptron rule
    body:
      - name: Perceptron
        rule: [net, output, w, b]
        of: perceptron-four-points
        where:
          x, w: an input, and its weight
          b: the bias, which is a weight on an input that is always 1
          t, o: the row's target, and the output
          η: the learning rate
      - >-
        If it should have fired, $t − o$ is positive, so the row is added to $w$ and its net input
        rises. If it should not have, the row is subtracted.
      - >-
        A threshold $θ$ does the work of a bias of $−θ$, but stays fixed. Courses differ on a net
        input that equals the threshold, so say which way you take it.
    terms:
      perceptron rule: After a wrong output, add $η(t − o)x$ to the weights.

after:
  - heading: When it stops
    body:
      - >-
        If the classes are linearly separable, a perceptron with a bias always comes to an epoch
        with no update. It stops at the first line that works, which may pass very near a point.
      - If they are not, it never settles. The best-known case is XOR, which needs a hidden layer.
      - {show: perceptron-xor, with: picture, as: No line has XOR's classes on its two sides.}
    terms:
      perceptron convergence theorem: >-
        On linearly separable classes, the perceptron rule makes only a finite number of updates.

  - heading: Other rules
    body:
      - "With targets of −1 and +1, many books update by the target alone:"
      - name: Targets of ±1
        rule: w
        of: perceptron-bipolar-and
      - >-
        The delta rule measures the error before the threshold, so it learns from right outputs too.
        It is gradient descent on the squared error. With a small rate it comes near the best fit,
        even where no line separates the classes.
      - name: Delta rule
        rule: w
        of: perceptron-adaline-or
      - "Hebb's rule never looks at the output. It takes each row once:"
      - name: Hebb
        rule: w
        of: perceptron-hebb-or
    terms:
      delta rule, Adaline, Widrow-Hoff rule: >-
        After every row, add $η(t − net)x$ to the weights. A unit that learns so is an Adaline.
      Hebb's rule, Hebbian learning: A weight grows when its input and the target agree in sign.

mistakes:
  - Using $o − t$ in place of $t − o$, which moves the line the wrong way.
  - Leaving the bias out of the net input, or not updating it.
  - Using the weights from the start of the epoch. Each row uses the latest.
  - Stopping after the last update. Only a whole epoch with no update shows that it has converged.
  - Using the output in the delta rule, in place of the net input.
strengths:
  - It is simple and fast, and can learn as the rows arrive.
  - It is sure to separate classes that a line can separate.
weaknesses:
  - It draws only straight boundaries, and never settles on classes that overlap.
  - Its line depends on the start and on the order of the rows.
uses:
  - Logic gates and simple filters, and as the unit from which networks grew.
next:
  tutor practice perceptron: Work a fresh problem
  tutor solve perceptron-and --set rate=2: See a unit with no bias go round for ever
  tutor solve perceptron-adaline-or: See the delta rule worked
  tutor explain neural-network: Add a hidden layer
