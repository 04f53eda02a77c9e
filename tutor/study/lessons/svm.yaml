title: Support vector machines (SVM)
summary: Separate two classes by the widest possible gap
example: svm-three-support-vectors

before:
  - heading: The idea
    body:
      - >-
        An SVM is supervised: it learns from points of two classes, labelled $+1$ and $−1$. If a
        straight line can separate them, many lines can. One that passes close to a point is a poor
        choice, since a new point just beside that one may fall on the wrong side.
      - >-
        An SVM picks the line down the middle of the widest empty strip between the classes. The
        line is the hyperplane (a plane, with three features), and the strip's width is the margin.
        The points on its edges are the support vectors. They alone fix the line: remove any other
        point and nothing changes. The method is due to Vladimir Vapnik and his colleagues.
      - {picture: svm-diamond-and-square}
    terms:
      hyperplane, decision boundary, optimal hyperplane: >-
        The flat boundary $w·x + b = 0$ between two classes: a line with two features, and a plane
        with three. The optimal one has the widest margin.
      support vector: >-
        A training point on the edge of the margin or, with a soft margin, on the wrong side of that
        edge. These points alone fix the hyperplane.
      linear SVM: >-
        Two classes are linearly separable if a hyperplane has one class on each side. A linear SVM
        looks for it in the features as they are.

  - heading: The hyperplane and its margin
    body:
      - name: Classifier
        rule: f
        of: svm-three-support-vectors
        where:
          x: a point; its class is $+1$ if $f(x) ≥ 0$, and $−1$ if not
          w: the weight vector, at right angles to the hyperplane $f(x) = 0$
          b: the bias, which shifts the hyperplane from the origin
      - >-
        Scale $w$ and $b$ so that the strip's edges are $f(x) = +1$ and $f(x) = −1$. Every point must
        be on its own edge or beyond it.
      - name: Constraint
        formula: y_i(w·x_i + b) ≥ 1
        where:
          x_i, y_i: training point $i$, and its class
      - >-
        A point is ${|f(x)|}/{‖w‖}$ from the hyperplane, so each edge is $1/{‖w‖}$ from it. The margin
        spans both sides, though some courses use the word for one side alone.
      - name: Margin
        rule: margin
        of: svm-three-support-vectors
        where:
          ‖w‖: the length of $w$, so the widest margin has the shortest $w$
    terms:
      margin, maximum margin, gutter: >-
        The width of the empty strip between the two classes, $2/{‖w‖}$. Some courses mean half of
        it, from the hyperplane to one edge.
      hard margin: The rule that every training point is on its own side, and none is in the strip.
      weight vector: The vector $w$ in $w·x + b$. It is at right angles to the hyperplane.
      bias, offset: The constant $b$ in $w·x + b$. It shifts the hyperplane without turning it.

  - heading: Finding w and b
    body:
      - >-
        The task is to minimise ${‖w‖^2}/2$ while every point keeps to its side. The best $w$ is
        a weighted sum of the points. Each weight is a Lagrange multiplier, and only a support
        vector's can be other than 0.
      - name: Weights
        rule: w
        of: svm-shortcut-fails
        formula: Σα_i y_i = 0
        where:
          α_i: the multiplier of point $i$, never negative
      - >-
        Each support vector gives an equation, $f(x_i) = y_i$. Many courses shorten the work by
        appending a 1 to each support vector, so that $b$ becomes one more weight.
      - name: Augmented
        formula: Σα_i S_i·S_j = y_j" for each "j", and then "(w, b) = Σα_i S_i
        where:
          S_i: support vector $i$ with the 1 appended
          α_i: its multiplier, which here carries a sign
      - >-
        This shortcut keeps $b$ small as well as $w$. It is safe when the support vectors fix the
        hyperplane by themselves, as three do in the plane unless they are in line. With fewer it can
        miss the widest margin.
      - >-
        An answer is the optimum if it passes all four of these checks, the KKT conditions. Use the
        multipliers of the first form, not the shortcut's. To find them, solve the last two
        equations.
      - - Every point has $y f(x) ≥ 1$.
        - No multiplier is negative, and those off the margin are 0.
        - The multipliers give your $w$, so that $w = Σα_i y_i x_i$.
        - The two classes balance, so that $Σα_i y_i = 0$. The shortcut does not ensure this.
    terms:
      Lagrange multiplier, alpha, dual problem: >-
        The multiplier $α_i$ says how hard point $i$ presses on the margin. The dual problem is the
        SVM written in these multipliers alone.
      KKT conditions, Karush-Kuhn-Tucker: >-
        The checks that prove a hard margin optimal: every point has $y f(x) ≥ 1$, the multipliers
        are never negative and are 0 off the margin, $w = Σα_i y_i x_i$ and $Σα_i y_i = 0$.
      augmented vector, bias input: >-
        A point with a 1 appended, so that the bias can be found as one more weight.

  - heading: Finding the support vectors
    body:
      - >-
        The equations need the support vectors, and a question seldom names them. Find them by
        trying. A try is a set of points that you put on the margin. The first is the nearest pair
        of opposite classes. For two points, the equations have a short solution.
      - name: Two points
        formula: α = 2/{d^2}
        where:
          α: the multiplier of each point
          d: the distance between them
      - >-
        For more points, solve $Σα_j y_j x_j·x_i + b = y_i$ at each point $i$ of the try, together
        with $Σα_j y_j = 0$. Do not use the shortcut here, since its multipliers carry signs. Then
        test the try, in this order.
      - - If a multiplier is negative, drop the point with the lowest, and try again.
        - >-
          Work out $w$ and $b$, and then $y f(x)$ at every point. If any is below 1, add the point
          with the lowest, and try again.
        - Otherwise the try holds. The support vectors are all the points with $y f(x) = 1$.
      - >-
        With two features, three points already fix the line and its margin. So a fourth must take
        the place of one, and so must a third that is in line with two. Write the new point as a
        sum of the others, each times a share, with shares that add up to 1. A point can leave if it
        has the new point's class and a positive share, or the other class and a negative share. Of
        those, drop the one with the least $α ÷ |share|$.
      - >-
        A plot may suggest a better first try, and any try that holds is right. This search is for
        a hard margin and a few points. Otherwise a numerical solver finds the support vectors.
      - {show: svm-three-tries, as: 'Here the nearest pair is P1 and P4, yet P1 is no support vector'}
    terms:
      active set, finding support vectors: >-
        The active set is the points that a try puts on the margin. Points are added and dropped
        until no multiplier is negative and every point has $y f(x) ≥ 1$.

after:
  - heading: When no straight line will do
    body:
      - >-
        If one class surrounds the other, map each point to new coordinates $Φ(x)$ in which a
        hyperplane does separate them. A third coordinate $x_1^2 + x_2^2$, for one, lifts the points
        far from the origin above those near it. Solve as before, and map each query in the same
        way. To get $f$ in the original $x$, put each new coordinate's formula in its place.
      - {picture: svm-nested-squares, as: One class round the other, number: 1}
      - >-
        An exam usually gives the map. The one below stays in the plane: it leaves the inner points
        where they are, and puts all the outer ones above them and to their right.
      - {show: svm-nested-squares, as: The mapped points can be separated, with: picture, number: 2}
    terms:
      non-linear SVM, feature space, feature map, transform: >-
        A non-linear SVM maps the points into a new space, the feature space, and finds a hyperplane
        there. Seen from the old space, the boundary bends.

  - heading: Kernels
    body:
      - >-
        Training and prediction use the points only through dot products. A kernel gives the dot
        product of two mapped points without mapping them, which is the kernel trick.
      - name: Kernels
        rule: f
        of: svm-rbf
        formula:
          - '"linear: "K(x, z) = x·z'
          - '"polynomial: "K(x, z) = (γ x·z + r)^p'
          - '"RBF: "K(x, z) = exp(−γ‖x − z‖^2)'
        where:
          x, z: two points
          p, r: the degree and a constant<< (`degree`, `coef0`)>>
          γ: a scale; in RBF, the larger it is, the more the boundary can bend
      - {show: svm-rbf, as: An RBF kernel on four points that no line separates, with: picture}
    terms:
      kernel, kernel trick, kernel matrix, Gram matrix: >-
        A kernel gives the dot product that two points would have in a feature space, without going
        there. The kernel matrix holds it for every pair.
      RBF kernel, radial basis function, Gaussian kernel, gamma: >-
        The kernel $exp(−γ‖x − z‖^2)$, which is 1 for equal points and fades with distance. A larger
        $γ$ makes it fade sooner.
      polynomial kernel: The kernel $(γ x·z + r)^p$, whose boundaries are curves of degree up to $p$.

  - heading: The soft margin
    body:
      - >-
        So far the margin was hard: no point may enter it. One outlier can then make it very narrow,
        or impossible. A soft margin lets points in, at a price, and minimises this objective.
      - name: Soft margin
        rule: [objective, slack]
        of: svm-soft-outlier
        where:
          ξ: a point's slack, or hinge loss; above 1, the point is misclassified
          C: the price; a small $C$ gives a wider margin with more points inside
      - >-
        You choose $C$ and the kernel. The number of support vectors is a result, not a setting.
      - {show: svm-soft-outlier, as: A soft margin that gives up on one outlier, with: picture}
    terms:
      soft margin: A margin that points may enter or cross, each at a cost.
      slack, slack variable: How far a point falls short of its own edge of the margin.
      hinge loss: >-
        The loss $max(0, 1 − y f(x))$. It is 0 on or beyond the point's own edge of the margin, and
        grows steadily on the wrong side of that edge.
      C: The price of slack. A large $C$ comes close to a hard margin.

  - heading: More than two classes
    body:
      - >-
        One SVM separates two classes. For more, train one for each pair and let them vote (one
        against one, as here), or one for each class against all the rest.
      - {show: svm-three-classes, as: Three classes}
    terms:
      multi-class SVM, one against one, one-vs-one, one-vs-rest: >-
        One against one trains an SVM for each pair of classes, and takes a vote. One against the
        rest trains one for each class, and takes the highest score.

  - heading: Testing the classifier
    body:
      - >-
        Hold back a share of the rows, train on the rest, and predict those held back. Then count
        the right and wrong predictions, for the accuracy, precision and recall. In a problem file,
        `test: 0.3` does all of that. Choose $C$ and the kernel on other rows, a validation set.

  - heading: Regression
    method: svm-regression
    body:
      - >-
        To predict a number, turn the strip into a tube around $f(x) = w·x + b$ that should hold the
        points. Errors inside the tube are free. The flattest such line wins: it minimises the
        objective below. The points on the tube's edges or outside it are the support vectors.
      - name: Regression
        rule: [objective, slack]
        of: svm-regression-outlier
        where:
          ξ: the slack of a training point $x$, whose value is $y$
          ε: how far the tube reaches above and below the line
          C: the price of each unit of error beyond that
      - {show: svm-regression, as: A line and its tube, with: picture}
    mistakes:
      - Charging for an error inside the tube.
      - Charging the whole error of a point outside it. Take $ε$ away first.
      - Fitting the least-squares line, which is a different one.
    terms:
      epsilon tube, epsilon-insensitive loss, support vector regression: >-
        Support vector regression fits the flattest function that it can while paying only for
        errors larger than $ε$. The band of free errors is the tube.

  - heading: Training by gradient descent
    method: svm-gradient
    body:
      - A soft margin can also be found by small steps downhill on one loss.
      - name: Hinge loss
        rule: [loss, hinge]
        of: svm-gradient
        where:
          λ: the price of large weights
      - >-
        Take the points in turn, and work out $y f(x)$ with $f(x) = w·x + b$. A point that is clear
        of the margin only shrinks $w$. Any other also moves $w$ and $b$ to raise its own $y f(x)$.
      - name: Update
        formula:
          - '"if "y f(x) ≥ 1": "w ← w − η·2λw'
          - '"if not: "w ← w − η·2λw + η y x" and "b ← b + η y'
        where:
          x, y: the point, and its class as $+1$ or $−1$
          η: the learning rate, which sets the size of a step
          λ: the regularisation, which favours a wide margin
      - {show: svm-gradient, as: Two epochs}
    mistakes:
      - Testing $y f(x)$ against 0. A point on the right side but inside the margin counts too.
      - Forgetting to shrink $w$ when a point is clear of the margin.
      - Shrinking $b$, which is not regularised.
    terms:
      epoch: One pass through the data.
      regularisation, regularization: A penalty on large weights, which guards against overfitting.

mistakes:
  - Choosing support vectors because they look close. Check all the KKT conditions.
  - Leaving the appended 1 out of the dot products.
  - Getting the sign of $b$ wrong. If $w = (a, 0)$, the line $x_1 = c$ has $b = −a·c$.
  - Giving the right line at the wrong scale. On the margin, $f(x)$ must be $+1$ or $−1$.
strengths:
  - A wide margin resists overfitting, even with many features.
  - There are no local optima, and only the support vectors need be kept.
  - Kernels give curved boundaries by the same method.
weaknesses:
  - >-
    With a kernel, training is slow on many rows, and simpler models such as naive Bayes predict
    faster.
  - The kernel and $C$ need tuning, and the features need scaling.
  - It gives a side, not a probability. With a kernel it is hard to say what each feature does.
uses:
  - Sorting text, labelling the roles of words, and reading handwriting.
  - Detecting faces, and classifying or segmenting images.
next:
  tutor solve svm-three-tries: follow a longer search for the support vectors
  tutor solve svm-shortcut-fails: see the shortcut miss the widest margin
  tutor explain "soft margin" --step: work through a soft margin
  tutor explain svm-gradient: see the updates row by row
  tutor practice svm: work a fresh problem
  tutor explain confusion: score a classifier
