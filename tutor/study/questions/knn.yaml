topic: knn
questions:
  - id: knn-lazy
    question: Plain KNN is called a lazy learner. When does it do most of its work?
    answer: When it is given a query to predict
    wrong:
      - When it first reads the training rows
      - When it fits a weight to each feature
      - When it computes a centre for each class
    reason: >-
      Training only stores the rows. Every distance is computed later, once there is a query to
      measure from.

  - id: knn-tasks
    question: Which tasks can the k nearest neighbours of a query be used for?
    answer: Predicting either a class or a number
    wrong:
      - Predicting a class, but not a number
      - Predicting a number, but not a class
      - Predicting one of two classes, but not of three
    reason: The neighbours vote to give a class, and their values are averaged to give a number.

  - id: knn-metrics
    question: What must a measure of distance do to be usable in unweighted KNN?
    answer: Rank the rows by their closeness to the query
    wrong:
      - Give values equal to Euclidean distance
      - Give values that lie between 0 and 1
      - Be smooth enough to differentiate
    reason: >-
      KNN only sorts the rows by distance, so Manhattan, Minkowski, Hamming, Jaccard, Tanimoto and
      Mahalanobis all serve.

  - id: knn-non-parametric
    question: What is meant by calling KNN non-parametric?
    answer: It assumes no fixed form for the data's distribution
    wrong:
      - It has no settings that the user needs to choose
      - It cannot be used on features that are numbers
      - It needs no labels on the training rows
    reason: >-
      The model is the stored data, and it grows with the data. You still choose k and the distance.

  - id: knn-vote
    question: >-
      The five nearest rows, nearest first, have classes B, A, A, B, B. What does unweighted KNN
      predict with k = 3, and with k = 5?
    answer: A, then B
    wrong:
      - B, then B
      - A, then A
      - B, then A
    reason: The first three are B, A, A, so A wins 2 to 1. Among all five, B wins 3 to 2.

  - id: knn-weighted-vote
    question: >-
      With k = 3, the neighbours are class A at distance 1, and class B at distances 2 and 2. What
      are the votes under weights of 1/d²?
    answer: A has 1 and B has 0.5
    wrong: [A has 1 and B has 1, A has 1 and B has 8, A has 1 and B has 0.25]
    reason: >-
      A gets 1/1² = 1. B gets 1/2² twice, which is 0.5. So the one near neighbour outvotes the two
      far ones.

  - id: knn-odd-k
    question: Why is k usually odd when there are two classes?
    answer: An unweighted vote cannot then be tied
    wrong:
      - No two distances can then be equal
      - The features then need no scaling
      - Outliers then cannot be neighbours
    reason: >-
      An odd number of votes cannot split evenly between two classes. With three classes a tie is
      still possible.

  - id: knn-small-k
    question: Which choice of k leaves KNN most easily misled by one wrongly labelled row?
    answer: k = 1
    wrong: [k = 5, k = 15, k = 45]
    reason: >-
      With k = 1 that row decides every query that is nearest to it. With a larger k its neighbours
      can outvote it.

  - id: knn-k-is-n
    question: What does unweighted KNN predict when k equals the number of training rows?
    answer: The commonest class, for every query
    wrong:
      - The class of the row nearest the query
      - The class whose mean is nearest the query
      - The rarest class, for every query
    reason: Every row votes on every query, so the position of the query no longer matters.

  - id: knn-smoother
    question: What usually happens to the decision boundary of KNN as k rises?
    answer: It becomes smoother
    wrong:
      - It becomes more jagged
      - It follows single outliers more closely
      - It stays where it was
    reason: >-
      More neighbours average out local noise. Too many blur real structure as well, which is
      underfitting.

  - id: knn-choose-k
    question: Which is a sound way to choose k for KNN?
    answer: Take the lowest error on separate validation rows
    wrong:
      - Take the lowest error on the training rows
      - Take the lowest error on the final test rows
      - Set it to the number of features in the data
    reason: >-
      On the training rows k = 1 looks perfect, since each row is its own nearest neighbour.
      Choosing on the test rows makes the final score optimistic.

  - id: knn-regression
    question: >-
      The three nearest rows have target values 4, 5 and 12. What does the usual unweighted KNN
      regression predict?
    answer: 7
    wrong: [5, 4, 21]
    reason: >-
      It takes the mean of the neighbours' values: (4 + 5 + 12)/3 = 7.

  - id: knn-weighted-regression
    question: >-
      Two neighbours have values 10 and 20, with weights 3 and 1. What does weighted KNN regression
      predict?
    answer: 12.5
    wrong: [15, 25, 50]
    reason: >-
      Divide the weighted sum by the sum of the weights: (3·10 + 1·20)/(3 + 1) = 12.5.

  - id: knn-impute
    question: How does KNN fill a missing value in a column of categories?
    answer: With the commonest value among the nearest rows
    wrong:
      - With the commonest value in the whole column
      - With the mean of the row's other columns
      - With the value in the row just above it
    reason: >-
      It finds neighbours by the columns that are present, and takes their mode. For a column of
      numbers it takes their mean.

  - id: knn-impute-both
    question: Which method can fill gaps in columns of numbers and in columns of categories alike?
    answer: K nearest neighbours
    wrong: [Linear regression, Logistic regression, Straight-line interpolation]
    reason: >-
      Neighbours give a mean for numbers and a vote for categories. Each of the others produces only
      one kind of value.

  - id: knn-cost
    question: >-
      The training set grows to ten times as many rows. How does the time to predict one query by
      brute-force KNN change?
    answer: It grows about tenfold
    wrong: [It grows about a hundredfold, It stays about the same, It falls to about a tenth]
    reason: >-
      One distance is computed to each stored row, so the time is about proportional to their
      number.

  - id: knn-dimensions
    question: Why does KNN tend to do badly when there are very many features?
    answer: Near and far rows become almost equally distant
    wrong:
      - Euclidean distance is undefined beyond three features
      - k has to be about as large as the number of features
      - Distances shrink almost to zero as features are added
    reason: >-
      With many features, distances bunch together, and the nearest rows are hardly more like the
      query than any others.

  - id: knn-scale-query
    question: The training rows were min–max scaled. How should a query be treated?
    answer: Scale it with the training minima and maxima
    wrong:
      - Scale it with its own minimum and maximum
      - Leave it in its original units
      - Scale it if it is out of range, and not otherwise
    reason: >-
      The query must be in the same units as the rows that it is compared with, so it goes through
      the same formula.

  - id: knn-similarity
    question: >-
      KNN is run with a similarity score in place of a distance. Which rows are the neighbours?
    answer: The k rows with the highest scores
    wrong:
      - The k rows with the lowest scores
      - The k rows with scores nearest the mean
      - The k rows with scores nearest to one half
    reason: A high similarity means close. It runs the opposite way to a distance.

  - id: knn-new-row
    question: A new labelled row arrives. What must plain KNN do to take account of it?
    answer: Store it with the other rows
    wrong:
      - Solve again for a weight vector
      - Recompute the mean of each class
      - Raise the value of k by one
    reason: There is no fitted model to update. The row can be a neighbour of the very next query.

  - id: knn-against-kmeans
    question: Both KNN and k-means measure distances. How do they differ?
    answer: KNN needs labelled rows, and k-means does not
    wrong:
      - k-means needs labelled rows, and KNN does not
      - KNN moves its centres, and k-means keeps them fixed
      - KNN needs a value of k, and k-means does not
    reason: KNN predicts from known answers. k-means finds groups where no answers are given.

  - id: knn-categories
    question: Every feature is an unordered category, such as colour. Which distance suits KNN?
    answer: Hamming
    wrong: [Euclidean, Mahalanobis, Cosine]
    reason: >-
      It counts the features that differ. The others need numbers, and numbering the categories
      would make some closer than others for no reason.

  - id: knn-use
    question: Which of these jobs suits KNN?
    answer: Judging a loan by how similar past loans ended
    wrong:
      - Grouping similar customers when no kinds are known
      - Drawing a tree of how some species are related
      - Learning to steer a robot by trial and reward
    reason: >-
      Past loans are labelled rows, and a new one is a query. The others are clustering,
      hierarchical clustering and reinforcement learning.
