topic: nearest-centroid
questions:
  - id: nearest-centroid-stores
    question: What does a nearest-centroid classifier need to keep after training?
    answer: One mean point for each class
    wrong:
      - Every row of the training set
      - The rows closest to the boundary
      - One mean point for the whole data set
    reason: >-
      A query is compared only with the class means, so the rows themselves can be thrown away.

  - id: nearest-centroid-value
    question: A class has the points (1, 2), (3, 8) and (8, 2). What is its centroid?
    answer: (4, 4)
    wrong:
      - (3, 2)
      - (6, 6)
      - (4.5, 5)
    reason: >-
      Average each coordinate: ((1 + 3 + 8)/3, (2 + 8 + 2)/3) = (4, 4).

  - id: nearest-centroid-predict
    question: >-
      Class A has 90 rows with mean 2, and class B has 10 rows with mean 10. What does the
      nearest-centroid classifier say of the value 7?
    answer: B, because its mean is nearer
    wrong:
      - A, because it has more rows
      - A, because 7 is less than B's mean
      - B, because it has fewer rows
    reason: The distances are 5 to A and 3 to B. The sizes of the classes play no part.

  - id: nearest-centroid-boundary
    question: >-
      With two classes in the plane and Euclidean distance, what is the boundary of a
      nearest-centroid classifier?
    answer: The perpendicular bisector between the centroids
    wrong:
      - The straight line through both centroids
      - The straight line through the two nearest rows
      - The straight line with the widest margin
    reason: The boundary holds the points that are equally far from both centroids.

  - id: nearest-centroid-rings
    question: >-
      One class is a ring, and the other is a blob at the centre of that ring. Why does nearest
      centroid fail?
    answer: The two class means almost coincide
    wrong:
      - The ring has more rows than the blob
      - The two classes overlap almost everywhere
      - The ring's mean is pulled out to its edge
    reason: >-
      The mean of a ring lies at its centre, so the means cannot tell the classes apart. KNN copes
      with this shape.

  - id: nearest-centroid-against-kmeans
    question: How does the nearest-centroid classifier differ from k-means?
    answer: Its groups are given by known labels
    wrong:
      - Its centres must be rows of the data
      - It repeats until the centres settle
      - It lets a row be in several groups
    reason: >-
      It is supervised: the labels fix the groups, so each mean is computed once. k-means has to
      find the groups.
