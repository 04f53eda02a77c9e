questions:
  - id: written/nearest-centroid-explain
    form: explain
    question: Explain the nearest-centroid classifier, with an example.
    points:
      - Training finds the centroid of each class, which is the mean of that class's rows. [1]
      - The distance from a new point to each centroid is found. [1]
      - The new point gets the class of the nearest centroid. [1]
      - >-
        With Euclidean distance, the boundary between two classes is straight, halfway between their
        centroids. [1]
    example: nearest-centroid-two-classes

  - id: written/nearest-centroid-knn
    form: compare
    question: Compare the nearest-centroid classifier and KNN.
    needs: [knn]
    points:
      - Nearest centroid stores one mean for each class. KNN stores every training row. [1]
      - Nearest centroid needs one distance for each class. Plain KNN needs one for each row. [1]
      - 'Nearest centroid has no $k$ to choose, but KNN does. [1]'
      - KNN can follow a class that is curved or in several pieces, where one mean fits badly. [1]
