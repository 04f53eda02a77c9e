questions:
  - id: written/knn-explain
    form: explain
    question: Explain the k-nearest neighbours (KNN) classifier, with an example.
    points:
      - KNN is supervised, and assumes that similar rows tend to have the same class. [1]
      - Training only stores the labelled rows. [1]
      - The distance from the new point, the query, to every training row is found. [1]
      - 'The $k$ rows with the smallest distances are its neighbours. [1]'
      - The query gets the class that is most common among those neighbours. [1]
    example: knn-maths-cs

  - id: written/knn-weighted
    form: explain
    question: Explain distance-weighted KNN, with an example.
    points:
      - In a plain vote, a far neighbour counts as much as a near one. [1]
      - 'Weighted KNN gives nearer neighbours more weight, usually $w = 1/d^2$ at distance $d$. [1]'
      - The weights are added for each class, and the class with the largest total wins. [1]
      - If any neighbours are at distance 0, only they count. [1]
    example: knn-medium-longer-weighted

  - id: written/knn-regression
    form: explain
    question: Explain how KNN predicts a real value (regression), with an example.
    points:
      - 'The $k$ rows nearest to the query are found, as in classification. [1]'
      - The prediction is the mean of their target values. [1]
      - >-
        With a weight $w$ for each neighbour's value $y$, it is
        $\frac{\sum (w \cdot y)}{\sum w}$. [1]
    example: knn-regression-rent

  - id: written/knn-choose-k
    form: explain
    question: 'How do you choose $k$ in KNN? Explain, with an example.'
    points:
      - 'With too small a $k$, one noisy row can decide the answer, so the model overfits. [1]'
      - 'With too large a $k$, the commonest class wins too often, so the model underfits. [1]'
      - 'With two classes, an odd $k$ rules out a tie in a plain vote. [1]'
      - Try several values on a validation set or by cross-validation, and keep the best. [1]
      - The test set must play no part in the choice. [1]
    example: knn-choose-k

  - id: written/knn-scaling
    form: explain
    question: Why are features scaled before KNN is used? Explain, with an example.
    points:
      - Without scaling, a feature with a wide range decides the distances almost alone. [1]
      - >-
        Min-max scaling, $\frac{x - \text{min}}{\text{max} - \text{min}}$, maps each feature's
        smallest value to 0, and its largest to 1. [1]
      - >-
        A z-score, $\frac{x - \mu}{\sigma}$, counts standard deviations from the feature's mean. [1]
      - The query is scaled with the same figures as the training rows. [1]
    example: knn-loan-minmax

  - id: written/knn-categories
    form: explain
    question: Explain how KNN handles categorical features, with an example.
    points:
      - Categories cannot be subtracted, so two values are only tested for a match. [1]
      - The number of features that do not match is a distance, the Hamming distance. [1]
      - >-
        With a score for matches, which is a similarity, the nearest rows have the largest
        scores. [1]
      - A feature that matters more can be given a larger weight. [1]
    example: knn-buys-computer

  - id: written/knn-impute
    form: explain
    question: Explain how KNN fills in missing values, with an example.
    points:
      - Distances are measured over the columns that both rows have. [1]
      - 'The neighbours are the $k$ nearest rows that have a value in the column to be filled. [1]'
      - A missing number is filled with the mean of the neighbours' values. [1]
      - A missing category is filled with their most common value. [1]
    example: knn-impute-sklearn

  - id: written/knn-algorithm
    form: algorithm
    question: Write the KNN algorithm for classification.
    algorithm: knn-height-weight
    points:
      - >-
        Before line 1, store the labelled rows, choose $k$, and scale the features if their ranges
        differ. [1]
      - >-
        The usual distance is Euclidean, $d = \sqrt{\sum (x_i - y_i)^2}$. The rows are sorted by it,
        smallest first. [1]
      - >-
        The query gets the class with the most votes. A tie needs a rule, such as taking the tied
        class with the nearest row. [1]

  - id: written/knn-lazy
    form: define
    question: Why is KNN called a lazy, instance-based and non-parametric learner?
    points:
      - It is lazy because it builds no model in training, and works only when a query arrives. [1]
      - It is instance-based because it predicts from the stored training rows themselves. [1]
      - It is non-parametric because it assumes no fixed form for the boundary between classes. [1]

  - id: written/knn-uses
    form: define
    question: List four applications of KNN, and say how it is used in each.
    points:
      - In credit rating, a customer is judged by the records of similar customers. [1]
      - In recommendation, a user is offered what similar users liked. [1]
      - In medicine, a patient's risk is predicted from similar patients. [1]
      - In data cleaning, a missing value is filled from similar rows. [1]

  - id: written/knn-strengths
    form: strengths
    question: What are the advantages and disadvantages of KNN?
    points:
      - 'It is simple, with few settings: mainly $k$ and the distance measure. [1]'
      - It needs no training, so a new row can be used at once. [1]
      - It can follow a class boundary of any shape. [1]
      - >-
        It is slow on large data and takes much memory, since plain KNN measures each query against
        every stored row. [1]
      - 'Its answer depends on $k$ and on the scale of the features. [1]'
      - It does badly with very many features, when all rows can look about equally far away. [1]

  - id: written/knn-kmeans
    form: compare
    question: What is the difference between KNN and k-means?
    needs: [kmeans]
    points:
      - KNN is supervised and needs labels. k-means is unsupervised and uses none. [1]
      - KNN predicts a class or a value for a new point. k-means divides the data into clusters. [1]
      - 'In KNN, $k$ is the number of neighbours. In k-means, it is the number of clusters. [1]'
      - 'KNN only stores its training rows. k-means iterates to learn $k$ centroids. [1]'
      - KNN compares a new point with the training rows. k-means compares it with the centroids. [1]
