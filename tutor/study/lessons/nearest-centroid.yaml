title: The nearest-centroid classifier
summary: Give a new point the class whose mean is nearest
example: nearest-centroid-two-classes

before:
  - heading: The idea
    body:
      - >-
        Sum up each class by one typical point: the mean of its rows, called its centroid. A new
        point gets the class of the nearest centroid.
      - >-
        KNN keeps every row, while this keeps one point for each class. And unlike k-means it is
        supervised: the classes are given, so the means are worked out once and never move.
    terms:
      prototype, minimum distance classifier: >-
        A prototype is one point that stands for a whole class or cluster. A minimum distance
        classifier picks the class of the nearest one.

  - heading: The formulas
    body:
      - name: Centroid
        rule: centroids
        of: nearest-centroid-two-classes
        where:
          M: a class's centroid, worked out one feature at a time
      - name: Distance
        rule: distance
        of: distance-euclidean-3d
        where:
          x, y: the new point and a centroid
          x_i, y_i: their values of feature $i$
      - >-
        With this distance, the boundary between two classes is the straight line that runs halfway
        between their centroids, at right angles to the line that joins them.

mistakes:
  - Dividing by the number of all the rows, not the number in the class.
  - Counting the new point in a mean.
  - Measuring to the nearest row of each class, not to its centroid.
strengths:
  - It is quick to train and to use, stores very little, and has no $k$ to choose.
weaknesses:
  - It fails when a class is long, curved or in several pieces, or much wider than another.
  - An outlier drags its class's mean.
uses:
  - Sorting documents by subject, telling tissue types by gene activity, and as a first baseline.
next:
  tutor practice nearest-centroid: work a fresh problem
  tutor explain kmeans: find centroids when no classes are given
