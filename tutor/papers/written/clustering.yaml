questions:
  - id: written/clustering-explain
    form: explain
    question: What is clustering? Explain, with an example.
    points:
      - Clustering sorts rows into groups, called clusters, by how alike they are. [1]
      - 'It is unsupervised: the rows have no labels, and there is no target to predict. [1]'
      - Points in one cluster should be alike, so distances within a cluster are small. [1]
      - Points in different clusters should differ, so distances between clusters are large. [1]
    example: kmeans-nine-numbers

  - id: written/clustering-hard-soft
    form: explain
    question: Explain hard and soft clustering, with an example of soft clustering.
    needs: [fuzzy-cmeans]
    points:
      - Hard clustering, such as k-means, puts each point in just one cluster. [1]
      - Soft clustering, such as fuzzy c-means, gives each point a share in every cluster. [1]
      - A point's shares add up to 1. [1]
      - Soft clustering suits groups that overlap. [1]
    example: fuzzy-cmeans-four-points

  - id: written/clustering-density
    form: explain
    question: Explain density-based clustering, with an example.
    needs: [dbscan]
    points:
      - A cluster is a crowded region, with sparse regions between it and the other clusters. [1]
      - A cluster grows through neighbouring crowded points, so it can have any shape. [1]
      - Points that are far from every crowded region are left out as noise. [1]
      - The number of clusters is a result, and is not given beforehand. [1]
    example: dbscan-two-clusters

  - id: written/clustering-evaluate
    form: explain
    question: How is the quality of a clustering measured? Explain, with an example.
    needs: [kmeans, silhouette, rand-index]
    points:
      - An internal measure uses only the data and the clusters. [1]
      - >-
        The sum of squared errors (SSE) is internal, and for a fixed $k$ a lower value means tighter
        clusters. [1]
      - >-
        The silhouette is internal, and is high when points are much nearer to their own cluster
        than to the next. [1]
      - An external measure compares the clusters with known classes. [1]
      - >-
        The Rand index is external: it is the share of pairs on which clusters and classes
        agree. [1]
    example: kmeans-against-classes

  - id: written/clustering-families
    form: define
    question: List the main types of clustering method, and name an algorithm of each type.
    points:
      - 'Partitioning methods, such as k-means, gather the points round $k$ centres. [1]'
      - Hierarchical methods, such as agglomerative clustering, build a tree of nested clusters. [1]
      - Density methods, such as DBSCAN, find crowded regions and leave noise out. [1]
      - >-
        Soft methods, such as fuzzy c-means or a Gaussian mixture, share each point between
        clusters. [1]

  - id: written/clustering-uses
    form: define
    question: List four applications of clustering, and say what is grouped in each.
    points:
      - >-
        In marketing, customers with similar habits are grouped, so that each group gets its own
        offers. [1]
      - In search, documents or results on the same subject are grouped. [1]
      - In image segmentation, similar pixels are grouped into regions. [1]
      - >-
        In fraud detection, transactions are grouped, and those far from every group are
        checked. [1]

  - id: written/clustering-classification
    form: compare
    question: What is the difference between clustering and classification?
    points:
      - Clustering is unsupervised, and classification is supervised. [1]
      - Clustering needs no labels. Classification learns from labelled rows. [1]
      - Clustering finds its own groups. In classification, the classes are known beforehand. [1]
      - >-
        A classifier is scored against the true labels. A clustering is often scored by distances
        alone. [1]

  - id: written/clustering-choose
    form: compare
    question: How do you choose a clustering algorithm for a data set?
    needs: [kmeans, kmedoids, agglomerative, dbscan]
    points:
      - k-means suits large numeric data with round clusters of similar size. [1]
      - k-medoids suits smaller data that has outliers, or for which only distances are known. [1]
      - >-
        Hierarchical clustering suits small data when nested groups are wanted, or $k$ is not
        known. [1]
      - DBSCAN suits clusters of irregular shape and similar density, with noise. [1]
      - A soft method, such as fuzzy c-means, suits clusters that overlap. [1]
