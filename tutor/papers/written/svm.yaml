questions:
  - id: written/svm-explain
    form: explain
    question: Explain how a linear support vector machine (SVM) classifies data, with an example.
    points:
      - 'An SVM is supervised, and learns from points of two classes, labelled $+1$ and $-1$. [1]'
      - 'It separates the classes by a hyperplane, $w \cdot x + b = 0$. [1]'
      - It picks the hyperplane with the widest margin, the empty strip between the classes. [1]
      - >-
        The points on the edges of the margin are the support vectors, which alone fix the
        hyperplane. [1]
      - 'A new point $x$ has class $+1$ if $w \cdot x + b \ge 0$, and $-1$ if not. [1]'
    example: svm-three-support-vectors

  - id: written/svm-support-vectors
    form: explain
    question: >-
      Explain how the support vectors give the hyperplane of a hard-margin SVM, with an example.
    points:
      - 'Each training point $x_i$, of class $y_i$, has a Lagrange multiplier $\alpha_i \ge 0$. [1]'
      - Only a support vector can have a multiplier above 0. [1]
      - >-
        Each support vector lies on the margin, so it gives the equation
        $w \cdot x_i + b = y_i$. [1]
      - 'The weight vector is $w = \sum \alpha_i y_i x_i$. [1]'
      - 'These equations are solved with $\sum \alpha_i y_i = 0$, for the multipliers and $b$. [1]'
    example: svm-ir-book

  - id: written/svm-non-linear
    form: explain
    question: >-
      How does an SVM classify data that is not linearly separable? Explain feature mapping, with an
      example.
    points:
      - Data is not linearly separable if no hyperplane has one class on each side. [1]
      - >-
        Each point $x$ is mapped to $\Phi(x)$ in a feature space, which often has more
        dimensions. [1]
      - The hyperplane with the widest margin is found among the mapped points. [1]
      - A new point is mapped in the same way before it is classified. [1]
      - Seen in the original space, the boundary is no longer straight. [1]
      - >-
        A kernel gives the dot products of the mapped points, so the mapping need not be
        computed. [1]
    example: svm-lifted

  - id: written/svm-kernel-trick
    form: explain
    question: Explain the kernel trick, with an example.
    points:
      - In the dual form, training and prediction use the points only through dot products. [1]
      - >-
        A kernel gives the dot product of two mapped points: $K(x, z) = \Phi(x) \cdot \Phi(z)$. [1]
      - It is worked out from the original points, so the mapping itself is never computed. [1]
      - >-
        The classifier is the sign of $f(x) = \sum \alpha_i y_i K(x_i, x) + b$, summed over the
        support vectors. [1]
      - So an SVM can learn a curved boundary by the same method as a straight one. [1]
    example: svm-xor-haykin

  - id: written/svm-soft-margin
    form: explain
    question: Explain the soft-margin SVM, with an example.
    points:
      - A soft margin lets points enter the margin, or be misclassified, at a price. [1]
      - >-
        Each point has a slack $\xi_i \ge 0$, and must keep
        $y_i (w \cdot x_i + b) \ge 1 - \xi_i$. [1]
      - 'The SVM minimises $\frac{‖w‖^2}{2} + C \sum \xi_i$. [1]'
      - A point whose slack is above 1 is misclassified. [1]
      - 'A smaller $C$ makes slack cheaper, which favours a wider margin. [1]'
    example: svm-soft-outlier

  - id: written/svm-multi-class
    form: explain
    question: Explain how SVMs classify more than two classes, with an example.
    points:
      - One SVM separates only two classes, so several are combined. [1]
      - >-
        One against one trains an SVM for each pair of classes: $\frac{k(k - 1)}{2}$ for $k$
        classes. [1]
      - In one against one, each SVM votes, and the class with the most votes wins. [1]
      - 'One against the rest trains $k$ SVMs, each for one class against all the others. [1]'
      - In one against the rest, the class whose SVM gives the highest score wins. [1]
    example: svm-three-classes

  - id: written/svm-regression
    form: explain
    question: Explain support vector regression, with an example.
    points:
      - 'It predicts a number with $f(x) = w \cdot x + b$. [1]'
      - 'An error of at most $ε$ costs nothing, which makes a tube around the function. [1]'
      - 'A point outside the tube has a slack $\xi$, which is its absolute error minus $ε$. [1]'
      - 'It minimises $\frac{‖w‖^2}{2} + C \sum \xi$, so it prefers a flat function. [1]'
      - The support vectors are the points on the edges of the tube or outside it. [1]
    example: svm-regression

  - id: written/svm-hinge
    form: explain
    question: >-
      Explain the hinge loss, and how gradient descent uses it to train an SVM. Give an example.
    points:
      - >-
        A point $x$ of class $y$ has the hinge loss $\max(0, 1 - y f(x))$, where
        $f(x) = w \cdot x + b$. [1]
      - 'A penalty $\lambda ‖w‖^2$ is added to the loss, to favour a wide margin. [1]'
      - >-
        If $y f(x) \ge 1$, a step with learning rate $\eta$ only shrinks the weights:
        $w ← w - 2 \eta \lambda w$. [1]
      - 'If $y f(x) < 1$, the step also adds $\eta y x$ to $w$, and $\eta y$ to $b$. [1]'
    example: svm-gradient

  - id: written/svm-algorithm
    form: algorithm
    question: Write the steps for finding the hyperplane of a linear SVM.
    algorithm: svm-ir-book
    points:
      - >-
        The aim is to minimise $\frac{‖w‖^2}{2}$, with $y \cdot f(x) \ge 1$ for every point $x$ of
        class $y = \pm 1$, where $f(x) = w \cdot x + b$. [1]
      - >-
        In line 2, each equation is $f(x_i) = y_i$, with $w = \sum \alpha_i y_i x_i$. Solve them
        with $\sum \alpha_i y_i = 0$, for the multipliers and $b$. [1]
      - >-
        The margin is $\frac{2}{‖w‖}$. If a point fails the check, or an $\alpha_i$ is below 0, try
        other support vectors. [1]

  - id: written/svm-terms
    form: define
    question: Define hyperplane, margin, support vector and kernel, as they are used in an SVM.
    points:
      - >-
        A hyperplane is the flat boundary $w \cdot x + b = 0$, which is a line when there are two
        features. [1]
      - >-
        The margin is the width of the strip between $w \cdot x + b = -1$ and $w \cdot x + b = +1$.
        Some courses mean half of it. [1]
      - >-
        A support vector is a training point on the edge of the margin. With a soft margin, points
        inside the margin or misclassified are support vectors too. [1]
      - A kernel is a function that gives the dot product of two points in a feature space. [1]

  - id: written/svm-kernels
    form: define
    question: >-
      List three common SVM kernels, with their formulas. How do you choose a kernel and its
      settings?
    points:
      - 'The linear kernel is $K(x, z) = x \cdot z$. [1]'
      - 'The polynomial kernel of degree $p$ is $K(x, z) = (\gamma x \cdot z + r)^p$. [1]'
      - 'The radial basis function (RBF) kernel is $K(x, z) = \exp(-\gamma ‖x - z‖^2)$. [1]'
      - >-
        A linear kernel suits classes that a hyperplane nearly separates. The others give curved
        boundaries. [1]
      - 'With RBF, a larger $\gamma$ lets the boundary bend more, at the risk of overfitting. [1]'
      - 'The kernel, its settings and $C$ are chosen by validation, not on the test set. [1]'

  - id: written/svm-strengths
    form: strengths
    question: What are the advantages and disadvantages of an SVM? Name some applications.
    points:
      - A wide margin resists overfitting, even with many features. [1]
      - Training is a convex problem, so it cannot stop at a poor local optimum. [1]
      - Kernels give curved boundaries. [1]
      - With a kernel, training is slow on many rows. [1]
      - 'The kernel and $C$ need tuning. [1]'
      - With a non-linear kernel, it is hard to say what each feature does. [1]
      - It is used for tasks such as sorting text, detecting faces and reading handwriting. [1]

  - id: written/svm-hard-soft
    form: compare
    question: Compare hard-margin and soft-margin SVMs.
    points:
      - >-
        A hard margin allows no training point inside it or on the wrong side. A soft margin does,
        at a price. [1]
      - A hard margin exists only if the classes are separable. A soft margin always exists. [1]
      - One outlier can make a hard margin very narrow. A soft margin can give up on that point. [1]
      - >-
        A hard margin minimises $\frac{‖w‖^2}{2}$. A soft margin adds $C$ times the total slack. [1]
      - 'On separable data, a large enough $C$ gives the hard margin. [1]'

  - id: written/svm-knn
    form: compare
    question: Compare SVM and KNN as classifiers.
    needs: [knn]
    points:
      - 'An SVM is eager: it builds a model in training. KNN is lazy: it only stores the rows. [1]'
      - An SVM predicts by the side of a boundary. KNN predicts by a vote of the nearest rows. [1]
      - An SVM needs to keep at most its support vectors. KNN keeps every row. [1]
      - 'An SVM''s main settings are $C$ and the kernel. KNN''s are $k$ and the distance. [1]'
      - KNN handles many classes directly, but SVMs must be combined to do so. [1]

  - id: written/svm-margin
    form: derive
    question: Derive the width of an SVM's margin, and the problem that a hard-margin SVM solves.
    points:
      - >-
        The best hyperplane is midway between the classes. Scale $w$ and $b$ so that their nearest
        points have $w \cdot x + b = +1$ and $-1$. [1]
      - 'A point $x$ is at distance $\frac{|w \cdot x + b|}{‖w‖}$ from the hyperplane. [1]'
      - >-
        So each edge is $\frac{1}{‖w‖}$ from the hyperplane, and the margin is $\frac{2}{‖w‖}$. [1]
      - 'Making the margin widest is the same as minimising $\frac{‖w‖^2}{2}$. [1]'
      - >-
        Every point must be on its own edge or beyond it, so the constraints are
        $y_i (w \cdot x_i + b) \ge 1$. [1]

  - id: written/svm-dual
    form: derive
    question: Derive the dual problem of a hard-margin SVM, using Lagrange multipliers.
    points:
      - 'The problem is to minimise $\frac{‖w‖^2}{2}$ subject to $y_i (w \cdot x_i + b) \ge 1$. [1]'
      - >-
        With multipliers $\alpha_i \ge 0$, the Lagrangian is
        $L = \frac{‖w‖^2}{2} - \sum \alpha_i (y_i (w \cdot x_i + b) - 1)$. [1]
      - 'Setting its gradient in $w$ to 0 gives $w = \sum \alpha_i y_i x_i$. [1]'
      - 'Setting its derivative in $b$ to 0 gives $\sum \alpha_i y_i = 0$. [1]'
      - >-
        Putting these back gives
        $L = \sum_i \alpha_i - \frac{1}{2} \sum_i \sum_j \alpha_i \alpha_j y_i y_j (x_i \cdot x_j)$. [2]
      - 'The dual maximises this, subject to $\alpha_i \ge 0$ and $\sum \alpha_i y_i = 0$. [1]'
