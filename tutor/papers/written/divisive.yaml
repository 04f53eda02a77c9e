questions:
  - id: written/divisive-explain
    form: explain
    question: Explain divisive hierarchical clustering, with an example.
    needs: [kmeans]
    points:
      - It works from the top down, and starts with all the points in one cluster. [1]
      - One cluster is chosen to split, such as the one with the largest sum of squared errors. [1]
      - 'It is split in two, for example by k-means with $k = 2$. [1]'
      - This repeats until there are enough clusters, or each point stands alone. [1]
    example: divisive-kmeans

  - id: written/divisive-diana
    form: explain
    question: Explain the DIANA algorithm, with an example.
    points:
      - It works from the top down, and starts with all the points in one cluster. [1]
      - >-
        DIANA splits the cluster with the largest diameter, the distance between its two farthest
        points. [1]
      - The point with the largest mean distance to the others starts a splinter group. [1]
      - >-
        For each point that remains, $D$ is its mean distance to the others that remain, minus its
        mean distance to the splinter group. [1]
      - 'The point with the largest $D$ moves if $D > 0$, and each $D$ is found again. [1]'
      - >-
        The split is complete when no $D$ is above 0. Splits go on until there are enough clusters,
        or each point stands alone. [1]
    example: divisive-diana-kaufman-rousseeuw

  - id: written/divisive-algorithm
    form: algorithm
    question: Write an algorithm for divisive hierarchical clustering.
    algorithm: divisive-kmeans
    points:
      - Before line 1, all the points are in one cluster. [1]
      - A cluster's SSE is the sum of the squared distances from its points to their mean. [1]
      - Stop when there are enough clusters, or each point stands alone. [1]

  - id: written/divisive-agglomerative
    form: compare
    question: Compare agglomerative and divisive clustering.
    needs: [agglomerative]
    points:
      - >-
        Agglomerative clustering works from the bottom up, and divisive clustering from the top
        down. [1]
      - >-
        Agglomerative starts with a cluster for each point. Divisive starts with one cluster of them
        all. [1]
      - An agglomerative step merges two clusters. A divisive step splits one. [1]
      - >-
        Every possible merge can be tried. A cluster of $n$ points has $2^{n-1} - 1$ splits, so a
        quick rule picks one. [1]
      - Both build a dendrogram, and neither undoes a step. [1]
