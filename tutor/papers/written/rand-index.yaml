questions:
  - id: written/rand-index-explain
    form: explain
    question: Explain the Rand index, with an example.
    points:
      - It compares a clustering with the true classes, by looking at every pair of points. [1]
      - TP counts the pairs that are in the same class and the same cluster. [1]
      - TN counts the pairs that are in different classes and different clusters. [1]
      - >-
        The index is $\text{TP} + \text{TN}$ as a share of all the pairs. With $n$ points there are
        $\frac{n(n - 1)}{2}$ pairs. [1]
      - It runs from 0 to 1, and 1 is a perfect match. [1]
    example: rand-five-points

  - id: written/rand-index-strengths
    form: strengths
    question: What are the strengths and weaknesses of the Rand index? Why is it adjusted?
    points:
      - It does not depend on how the clusters are numbered. [1]
      - The number of clusters may differ from the number of classes. [1]
      - It needs the true classes, which are often not known. [1]
      - >-
        With many classes and clusters, even random clusters score well, since most pairs are apart
        in both. [1]
      - The adjusted index corrects for chance, so that random clusters score about 0. [1]
