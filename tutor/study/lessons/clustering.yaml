title: Clustering
summary: Hard and soft, the families of method, and which to choose
example: kmeans-nine-numbers
takes: [kmeans, kmedoids, agglomerative, divisive, dbscan, fuzzy-cmeans, gaussian-mixture]

before:
  - heading: The idea
    body:
      - >-
        Clustering sorts rows into groups when nobody has said what the groups are. There is no
        target to predict, so it is unsupervised. Classification, in contrast, learns classes that
        are given. One feature is enough to cluster on.
      - >-
        In a good clustering the points of one cluster are alike, and those of different clusters
        are not. The distances within clusters are small, and those between them are large.
      - name: Tightness
        rule: sse
        of: kmeans-nine-numbers
        where:
          SSE: the sum of squared errors, one measure of how tight clusters are
          x, M: each point, and the mean of its cluster
          ‖x − M‖: the distance between them; add over all the points
    terms:
      cluster, cluster analysis: A group of rows that are more like one another than like the rest.
      unsupervised learning: Finding structure in rows that have no labels.
      intra-cluster distance, inter-cluster distance: >-
        Intra-cluster distance is measured within one cluster, between its points or to its centre,
        and should be small. Inter-cluster distance is between clusters, and should be large.

  - heading: Hard and soft
    body:
      - >-
        Hard clustering puts each point in just one cluster. Soft clustering gives it a share in
        each, and the shares add up to 1. A customer who is between two groups can then be partly in
        both. To make a soft clustering hard, take each point's largest share.
      - {show: fuzzy-cmeans-four-points, as: Shares in two clusters, with: table}
    terms:
      hard clustering: Clustering in which each point belongs to just one cluster.
      soft clustering: Clustering in which each point has a share, or a probability, in each cluster.

  - heading: The families
    body:
      - - >-
          Partitioning, or distance-based, methods gather points round $k$ centres: `kmeans` and
          `kmedoids`.
        - >-
          Hierarchical methods build a tree of clusters within clusters, from the bottom up
          (`agglomerative`) or from the top down (`divisive`).
        - >-
          Density methods find crowded regions with sparse ground between them, and leave stray
          points out as noise: `dbscan`.
        - >-
          Soft methods share points between centres (`fuzzy-cmeans`), or between probability
          distributions (`gaussian-mixture`).
        - A decision tree can cluster too, if its splits are chosen to leave similar rows together.
      - {picture: dbscan-two-clusters, as: "By density: two crowded regions, and a stray point"}
      - picture: single-link-six-numbers
        number: 2
        as: "A hierarchy: the nearer two groups are, the further left they join"
    terms:
      partitioning, partitional clustering, flat clustering, distance-based clustering: >-
        Dividing the points into a set number of clusters that do not overlap or nest.
      outlier: A point that lies far from all the rest.

after:
  - heading: Which to choose
    body:
      - table:
          - [Method, Needs, Finds, Outliers, Data size]
          - [k-means, k, round clusters, drag a mean, large]
          - [k-medoids, k, compact clusters, matter little, small]
          - [hierarchical, a linkage or split, a tree, can mislead it, small]
          - [DBSCAN, a radius and count, any shape, become noise, medium]
          - [fuzzy c-means, k and fuzziness, "soft, round", drag a mean, large]
          - [mixture, k, "soft, oval", widen a curve, medium]
      - >-
        k-means, k-medoids and the soft methods improve a first guess, so they can stop at a local
        optimum, and two runs may differ. Agglomerative clustering and DBSCAN have no first guess.
      - >-
        To choose $k$, look for the `elbow` or the best `silhouette`. If the true classes are known,
        score the clusters against them with the `rand-index`.

mistakes:
  - Clustering features in different units without scaling them.
  - Reading meaning into the cluster numbers. They are only names.
  - Trusting clusters just because they came out. k-means returns $k$ of them from any data.
strengths:
  - It needs no labels, and can show groups that nobody expected.
weaknesses:
  - There is no one right answer. The method, the metric and the scale all change it.
uses:
  - Customer segments, targeted marketing and recommendations.
  - Grouping search results, segmenting images, cleaning data and spotting fraud.
next:
  tutor explain kmeans --step: learn the best-known method
  tutor explain dbscan: find clusters of any shape
  tutor quiz clustering: test yourself on the ideas
