title: k-nearest neighbours (KNN)
summary: Let the most similar known cases decide a new one
example: knn-height-weight

before:
  - heading: The idea
    body:
      - >-
        You have rows whose class is known, and a new point, the query, whose class is not. Similar
        things tend to share a class. So find the $k$ rows nearest to the query, and let them vote.
      - >-
        KNN is supervised: it needs labelled rows. It is a lazy learner: training only stores them,
        and all the work is done when a query arrives. And it is non-parametric: it assumes no shape
        for the boundary between the classes.
    terms:
      lazy learner, lazy learning, instance-based learning, eager learner: >-
        A lazy learner only stores its training rows, and does its work when asked to predict. An
        eager learner, such as an SVM, builds a model first.
      non-parametric: Assuming no fixed form for the model, which can grow with the data.
      supervised learning: Learning from rows whose right answer, a class or a value, is given.
      classification: Predicting which of a few classes a row belongs to.
      query, test instance: The new point whose class or value is to be predicted.
      neighbour, neighbor: One of the $k$ training rows nearest to the query.

  - heading: The formulas
    body:
      - name: Distance
        rule: distance
        of: distance-euclidean-3d
        where:
          x, y: the query and a training row
          x_i, y_i: their values of feature $i$
      - Any other distance will do. The class $v$ with the most votes wins.
      - name: Vote
        formula: votes(v) = Σδ(v, c)
        where:
          c: a neighbour's class; the sum is over the $k$ neighbours
          δ(v, c): 1 if the two classes are the same, and 0 if not
    terms:
      majority vote, vote: Each neighbour counts once for its own class, and the largest count wins.

after:
  - heading: Choosing k
    body:
      - >-
        With a small $k$ one unusual or mislabelled row can decide the answer: the model overfits. A
        larger $k$ outvotes such noise, but blurs small classes, and in the end always gives the
        commonest class. With two classes, an odd $k$ rules out a tied vote. Choose $k$ by
        validation.
      - >-
        If the vote is tied, tutor picks the tied class that has the nearest neighbour. If two rows
        tie for the last of the $k$ places, it takes the earlier. In an exam, say which rule you use.
    terms:
      overfitting, underfitting: >-
        A model overfits when it follows the noise in its training rows, and so does badly on new
        ones. It underfits when it is too simple to follow the pattern.
      tie, tie-breaking: >-
        Two choices that are equally good, such as equal distances or equal votes. Either is right
        if you say which you took, and go on from it.
      hyperparameter: A setting that you choose before training, such as $k$ or the metric.

  - heading: Weighted votes
    body:
      - >-
        A close neighbour is better evidence than a far one. Give each a weight, and add up each
        class's weights in place of its votes.
      - name: Weight
        rule: weights
        of: knn-medium-longer-weighted
        where:
          w: a neighbour's weight
          d: its distance; if any are at distance 0, only they count
      - Some courses use $1/d$. Either way, weights can change the answer.
      - {show: knn-medium-longer, as: Without weights, with: table}
      - {show: knn-medium-longer-weighted, as: With weights, with: table}
    terms:
      weighted KNN, distance weighting, weights, weighted vote: >-
        KNN in which nearer neighbours count for more, usually in proportion to $1/{d^2}$.

  - heading: Scaling
    body:
      - >-
        If one feature is an age and another a salary, the salary decides every distance. Put the
        features on one scale first. Take the figures from the training rows, and scale the query
        with those same figures. Min-max scaling makes each feature run from 0 to 1.
      - name: Min-max
        rule: scaled
        of: knn-loan-minmax
        where:
          min, max: the feature's smallest and largest value
      - A z-score counts standard deviations from the mean.
      - name: z-score
        rule: scaled
        of: knn-loan-minmax
        set: [scale=zscore]
        where:
          μ, σ: the feature's mean and standard deviation (dividing by $n$; some courses use $n − 1$)
      - {show: knn-loan-minmax, as: Age and loan unscaled, set: [scale=none]}
      - {show: knn-loan-minmax, as: Scaled}
    terms:
      scaling, feature scaling: Bringing the features to a like range, so that none drowns the rest.
      min-max scaling, normalisation, normalization, normalise: >-
        Mapping a feature's smallest value to 0 and its largest to 1.
      z-score, standardisation, standardization, standardise: >-
        The number of standard deviations by which a value lies above its feature's mean.

  - heading: Categories
    body:
      - >-
        Categories cannot be subtracted, so count mismatches (Hamming distance) or score matches. A
        matching score is a similarity: the nearest rows have the largest values.
      - name: Matching
        rule: distances
        of: knn-buys-computer
        where:
          match: 1 if the two rows agree on a feature, and 0 if not
          weight: that feature's weight; the sum is over the features
      - {show: knn-buys-computer, as: Whether a customer buys a computer}
    terms:
      matching, categorical features: >-
        Rows of categories are compared by the features on which they agree, each with a weight.

  - heading: Regression
    method: knn-regression
    body:
      - >-
        To predict a number, find the neighbours in the same way and take the mean of their values.
        With weights, take the weighted mean.
      - name: Regression
        rule: prediction
        of: knn-regression-weighted
        where:
          y: a neighbour's value; the sums are over the $k$ neighbours
          w: its weight, such as $1/{d^2}$; 1 for a plain mean
      - {show: knn-regression-weighted}
    mistakes:
      - Dividing a weighted sum by $k$. Divide by the sum of the weights.
      - Using $1/{d^2}$ in the numerator and $1/d$ in the denominator.
      - Rounding small weights to one figure.
    terms:
      regression: Predicting a number, not a class.

  - heading: Filling in missing values
    method: knn-impute
    body:
      - >-
        A gap in a table can be filled from the $k$ nearest rows that do have that value: with their
        mean for a number, or their commonest value for a category. Measure over the columns that
        both rows have, and scale up for those that are missing.
      - name: With gaps
        rule: distances
        of: knn-impute-sklearn
        where:
          x_i, y_i: the two rows' values in column $i$
          n: the number of columns
          s: the number that both rows have; the sum is over these
      - {show: knn-impute-sklearn}
    mistakes:
      - Treating a missing value as 0 in a distance.
      - Choosing a neighbour that lacks the value too.
      - Using a value that you have just filled in to fill another.
    terms:
      imputation, missing values: Filling a gap in the data with an estimate from the other rows.

  - heading: Training and testing
    body:
      - >-
        A model must be judged on rows that it has not seen. Hold some back as a test set, predict
        each from the rest, and count how many are right. The test set must play no part in choosing
        $k$: the best of several scores is partly luck, so it is optimistic.
      - >-
        Choose $k$ by validation. Hold back some of the training rows, or leave each out in turn,
        and keep the $k$ that predicts them best. Only then score that $k$, once, on the test set.
      - {show: knn-choose-k, as: Choosing k by leaving out each row in turn}
    terms:
      train and test, training set, test set, train-test split, holdout: >-
        The model learns from the training rows, and is scored on test rows that it has not seen.
      validation, validation set: >-
        Rows held back from training to choose a setting such as $k$. They are not the test rows,
        which are kept for the final score.
      leave-one-out, cross-validation: >-
        Cross-validation holds out each part of the data in turn, and predicts it from the rest. In
        leave-one-out, each part is a single row.

mistakes:
  - Taking the class of the single nearest row when $k$ is more than 1.
  - Measuring to only $k$ rows. You need every distance to know which are nearest.
  - Scaling the data but not the query.
  - Picking the smallest values from a table of similarities.
  - Choosing $k$ on the test set, and reporting its score there.
strengths:
  - It is simple, has few settings, and you can point to the rows behind an answer.
  - There is no training, so a new row counts at once.
  - It follows a boundary of any shape, and improves with more data.
weaknesses:
  - Every query is measured against every row, which is slow on large data.
  - The answer depends on $k$, the metric and the scale. A small $k$ is at the mercy of noise.
  - Irrelevant features, or very many, can make all the rows look equally far away.
uses:
  - Credit scores and loan decisions, from the records of similar customers.
  - Recommendations, medical risk, recognising images, forecasting prices and filling gaps in data.
next:
  tutor explain knn-regression: see a number predicted in full
  tutor solve knn-diabetes: see another exam problem
  tutor practice knn: work a fresh problem
  tutor explain confusion: score a classifier
