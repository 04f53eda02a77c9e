topic: svm
questions:
  - id: svm-aim
    question: Many hyperplanes may separate two classes. Which does a hard-margin SVM choose?
    answer: The one farthest from the nearest training points
    wrong:
      - The one halfway between the two class means
      - The one through the most training points
      - The one nearest to all the points on average
    reason: It makes the margin as wide as it can, which tends to do well on new points.

  - id: svm-support
    question: In a hard-margin SVM, which points are the support vectors?
    answer: Those on the edges of the margin
    wrong:
      - Those nearest to their class's centroid
      - Those farthest from the hyperplane
      - Those on the hyperplane itself
    reason: >-
      They have y(w·x + b) = 1. They are the closest points to the hyperplane, and they hold it in
      place.

  - id: svm-remove
    question: >-
      A training point that lies well outside the margin, on its correct side, is deleted. What
      happens when the SVM is trained again?
    answer: The hyperplane stays where it was
    wrong:
      - The hyperplane moves towards the gap
      - The margin becomes wider
      - The margin becomes narrower
    reason: Its multiplier was zero, so it played no part in w or b.

  - id: svm-width
    question: An SVM has w = (3, 4). How far apart are the planes w·x + b = 1 and w·x + b = −1?
    answer: 0.4
    wrong: [0.2, 0.08, 0.29]
    reason: >-
      The whole width is 2/‖w‖ = 2/5. Each plane is 1/‖w‖ = 0.2 from the hyperplane between them.

  - id: svm-minimise
    question: What does a hard-margin SVM minimise, subject to its constraints?
    answer: Half the squared length of w
    wrong:
      - The number of support vectors
      - The square of the bias b
      - The distance between the class means
    reason: The margin is 2/‖w‖ wide, so the shortest w gives the widest margin.

  - id: svm-constraint
    question: >-
      With labels y = ±1, which constraint does a hard-margin SVM put on every training point?
    answer: y(w·x + b) ≥ 1
    wrong: [y(w·x + b) ≤ 1, y(w·x + b) = 1, y(w·x + b) ≥ −1]
    reason: >-
      It joins two conditions: w·x + b ≥ 1 for the positive points, and w·x + b ≤ −1 for the
      negative ones.

  - id: svm-classify
    question: An SVM has w = (2, −1) and b = −3. What does it make of the point (1, 4)?
    answer: f(x) = −5, so class −1
    wrong:
      - f(x) = 1, so class +1
      - f(x) = 3, so class +1
      - f(x) = −2, so class −1
    reason: f(x) = 2·1 − 1·4 − 3 = −5, and the sign gives the class.

  - id: svm-line
    question: An SVM in the plane has w = (0, 2) and b = −6. What is its decision boundary?
    answer: The line x₂ = 3
    wrong: [The line x₁ = 3, The line x₂ = −3, The line x₂ = 6]
    reason: Set w·x + b = 0, which gives 2x₂ − 6 = 0.

  - id: svm-normal
    question: How does the weight vector w lie in relation to the hyperplane?
    answer: It is at right angles to it
    wrong: [It is parallel to it, It is at 45 degrees to it, It ends at a point on it]
    reason: >-
      w·x is the same everywhere on the hyperplane, so w is its normal. It points to the positive
      side.

  - id: svm-multipliers
    question: >-
      In the standard dual form, how is w found from the multipliers α, the labels y and the points
      x?
    answer: w = Σ αᵢyᵢxᵢ
    wrong: [w = Σ αᵢxᵢ, w = Σ αᵢyᵢ, w = Σ yᵢxᵢ/αᵢ]
    reason: >-
      Each point adds itself, signed by its label and weighted by its multiplier. Only support
      vectors can have α above 0.

  - id: svm-balance
    question: >-
      A standard SVM has three support vectors. The two negative ones have α = 0.5 and α = 1.5. What
      is α for the positive one?
    answer: 2
    wrong: [1, 0.75, −2]
    reason: >-
      The multipliers are never negative, and Σ αᵢyᵢ = 0. So the two classes have equal totals.

  - id: svm-try-short
    question: >-
      You try two points as the support vectors of a hard margin. Both multipliers are positive, but
      a third point has y·f(x) = 0.4. What comes next?
    answer: Add that point, and solve again
    wrong:
      - Drop that point, and solve again
      - Stop, as that point is on its own side
      - Scale w and b until y·f(x) = 1 there
    reason: >-
      Every point needs y·f(x) ≥ 1. This one is inside the margin, so the try is not the optimum.

  - id: svm-try-negative
    question: >-
      You try three points as the support vectors of a hard margin. In standard form, one multiplier
      comes out negative. What comes next?
    answer: Drop its point, and solve for the other two
    wrong:
      - Drop its point, and keep the other two multipliers
      - Change its sign, and keep the other two
      - Add a fourth point, and solve for all four
    reason: >-
      A negative multiplier means that holding its point on the margin makes the margin narrower.
      The others change when it leaves, so solve again.

  - id: svm-augment
    question: >-
      In a hand method for SVMs, a 1 is appended to each support vector. What does the extra
      component of the weight vector then give?
    answer: The bias b
    wrong: [The width of the margin, The penalty C, The label of the class]
    reason: >-
      (w, b)·(x, 1) = w·x + b. The shortcut also keeps b small, so it can miss the widest margin.
      Check all the KKT conditions, including Σ αᵢyᵢ = 0.

  - id: svm-soft
    question: What does a soft margin allow that a hard margin does not?
    answer: Points inside the margin or misclassified, at a cost
    wrong:
      - A boundary that is curved, without any kernel
      - Rows with a missing or unknown label
      - Three or more classes, split by one hyperplane
    reason: >-
      It trades a wide margin against violations, so it works when the classes overlap or there are
      outliers.

  - id: svm-c
    question: What does raising C do in a soft-margin SVM?
    answer: It punishes violations more, so the margin tends to narrow
    wrong:
      - It punishes violations more, so the margin tends to widen
      - It punishes violations less, so the margin tends to narrow
      - It punishes violations less, so the margin tends to widen
    reason: >-
      C is the price of each violation. A very large C behaves like a hard margin, and may overfit.

  - id: svm-hinge
    question: A point has y = +1 and f(x) = 0.25. What is its hinge loss?
    answer: 0.75
    wrong: [0, 0.25, 1.25]
    reason: >-
      The loss is max(0, 1 − y·f(x)) = 0.75. The point is on the correct side, but inside the
      margin.

  - id: svm-kernel
    question: What does a kernel function compute?
    answer: The dot product of two points in a feature space
    wrong:
      - The coordinates of one point in a feature space
      - The distance from a point to the hyperplane
      - The number of support vectors that are needed
    reason: >-
      The SVM needs only dot products, so it can work in that space without ever computing
      coordinates there.

  - id: svm-lift
    question: >-
      One class lies on a small circle about the origin, and the other on a larger one. Which extra
      feature lets a plane separate them?
    answer: x₁² + x₂²
    wrong: [x₁ + x₂, x₁·x₂, x₁² − x₂²]
    reason: >-
      It is the squared distance from the origin, which is small for one class and large for the
      other.

  - id: svm-gamma
    question: What is the risk of a very large γ in the RBF kernel exp(−γ‖x − z‖²)?
    answer: Overfitting, as each point's influence is very local
    wrong:
      - Underfitting, as each point's influence is very wide
      - Underfitting, as the boundary becomes nearly a straight line
      - Overfitting, as the kernel's values can fall below zero
    reason: >-
      The kernel dies away quickly with distance, so the boundary can wrap itself round single
      points.

  - id: svm-hyperparameter
    question: >-
      Which of these is a result of training a soft-margin SVM, rather than a setting chosen beforehand?
    answer: The number of support vectors
    wrong:
      - The penalty C for violations
      - The kind of kernel function
      - The degree of a polynomial kernel
    reason: >-
      You choose C and the kernel. Which points become support vectors comes out of the
      optimisation.

  - id: svm-one-against-one
    question: How many two-class SVMs does the one-against-one scheme train for 5 classes?
    answer: 10
    wrong: [5, 20, 4]
    reason: >-
      There is one for each pair of classes: 5·4/2 = 10. They then vote.

  - id: svm-tube
    question: >-
      In support vector regression, what loss does a point incur if its error is smaller than ε?
    answer: No loss at all
    wrong: [The size of its error, The square of its error, A fixed loss of ε]
    reason: Errors within the ε-tube are free. Only the part of an error beyond ε is charged.

  - id: svm-gradient
    question: >-
      An SVM is trained by gradient descent on hinge loss plus λ‖w‖². What does the update do at a
      point with y·f(x) = 3?
    answer: It only shrinks w a little
    wrong:
      - It only moves w towards y·x
      - It shrinks w and moves it towards y·x
      - It leaves w as it was
    reason: The hinge loss is zero there, so only the regularisation term has a gradient.

  - id: svm-output
    question: What does the value f(x) of a plain SVM tell you?
    answer: The side of the boundary, and a scaled distance from it
    wrong:
      - The probability that the point is in the positive class
      - The class, and how many support vectors agree on that class
      - The class, and the distance to the nearest training point
    reason: >-
      f(x)/‖w‖ is the signed distance from the hyperplane. An SVM gives no probabilities without a
      further step.

  - id: svm-drawback
    question: Which is a real drawback of a kernel SVM?
    answer: Training is slow when there are very many rows
    wrong:
      - It cannot be used when the boundary is curved
      - It cannot be used when there are many features
      - Training gets stuck in poor local optima
    reason: >-
      The kernel matrix has an entry for each pair of rows. The problem is convex, though, and many
      features are no obstacle.

  - id: svm-kind
    question: What does an SVM classifier need in order to be trained?
    answer: Points whose classes are known
    wrong:
      - Points and a number of clusters
      - A reward after each of its actions
      - A starting centre for each class
    reason: It is supervised. The labels say on which side of the hyperplane each point belongs.

  - id: svm-separable
    question: When are two classes in the plane linearly separable?
    answer: When some straight line has one class on each side
    wrong:
      - When the points of each class lie along a straight line
      - When the means of the two classes are some way apart
      - When no point is in both of the classes
    reason: >-
      Different means are not enough, as the classes may overlap. Where no line will do, use a soft
      margin or map the points to more dimensions.

  - id: svm-point-distance
    question: How far is the point (2, 1) from the line 3x₁ + 4x₂ − 5 = 0?
    answer: 1
    wrong: [5, 2, 0.2]
    reason: >-
      The distance is |w·x + b|/‖w‖ = |6 + 4 − 5|/5 = 1.

  - id: svm-interpret
    question: Why is an SVM with an RBF kernel harder to interpret than a linear one?
    answer: It has no single weight for each feature
    wrong:
      - It gives another answer each time it is asked
      - It has no support vectors to look at
      - It ignores the labels of the training points
    reason: >-
      Its decision is a sum of kernel values over the support vectors, so the effect of one feature
      cannot be read off.
