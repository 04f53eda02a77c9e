title: The Rand index
summary: Score a clustering against the true classes, pair by pair
example: rand-five-points

before:
  - heading: The idea
    body:
      - >-
        You have clusters, and you know the true classes. You cannot compare the labels directly,
        since a cluster's number is only a name. So look at pairs of points. The two groupings agree
        on a pair if both put it together, or both keep it apart.
      - The Rand index is the share of the pairs on which they agree. It is 1 for a perfect match.
      - {picture: kmeans-against-classes, as: Some points in their true classes, number: 1}
      - {show: kmeans-against-classes, as: The same points as k-means clusters them, with: picture}

  - heading: The formula
    body:
      - name: Rand
        rule: rand
        of: rand-five-points
        where:
          TP: pairs in the same class and the same cluster
          TN: pairs in different classes and different clusters
          FP: pairs in different classes but the same cluster
          FN: pairs in the same class but different clusters
          '"all pairs"': $TP + FP + FN + TN$

  - heading: Adjusted Rand and purity
    body:
      - >-
        With many classes and many clusters, even random ones get a high Rand index, because most
        pairs are apart in both groupings. The adjusted index takes that luck away. It is about 0
        for random clusters, 1 for perfect ones, and can be negative.
      - name: Adjusted
        rule: [adjusted_rand, expected]
        of: rand-five-points
        where:
          ARI: the adjusted Rand index
          E: the TP that chance would give
      - >-
        Purity is the share of the points that are of their cluster's commonest class. It is easy to
        read, but a cluster for every point scores a perfect 1.
    terms:
      adjusted Rand index, ARI: The Rand index corrected for chance. Random clusters get about 0.
      purity: The share of the points that belong to the commonest class in their cluster.

after:
  - heading: Many points
    body:
      - >-
        $n$ points make ${n(n − 1)}/2$ pairs. When those are too many to list, count the points of
        each class in each cluster. In that contingency table, the pairs within the cells are TP,
        those within the clusters TP + FP, and those within the classes TP + FN.
      - {show: rand-ir-book, with: table, number: 2}
    terms:
      contingency table: The number of points of each true class in each cluster.

mistakes:
  - Counting points whose labels match, not pairs.
  - Leaving out the pairs that are apart in both groupings.
  - Counting each pair twice, or pairing a point with itself.
strengths:
  - It ignores how clusters are numbered, and the two groupings may have different numbers of them.
weaknesses:
  - It needs the true classes, and without adjustment even random clusters can score well.
uses:
  - Comparing methods on labelled data, and checking whether two runs found the same clusters.
next:
  tutor practice rand-index: work a fresh problem
  tutor explain silhouette: score clusters with no true classes
