title: Agglomerative hierarchical clustering
summary: Merge the two nearest clusters until one is left
example: average-link-matrix

before:
  - heading: The idea
    body:
      - >-
        Start with every point as a cluster of its own. Merge the two nearest clusters, and do so
        again until one is left. This works from the bottom up, and $n$ points take $n − 1$ merges.
      - >-
        You keep the distances between the clusters in a table, the proximity matrix, which loses a
        row and a column at each merge. The result is a tree, the dendrogram, that shows each merge
        at the distance where it happened. No $k$ is needed beforehand.
    terms:
      dendrogram: >-
        The tree that a hierarchical clustering makes. Each join is drawn at the distance between
        the two clusters that it joins.
      proximity matrix, distance matrix: The table of distances, or similarities, between all pairs.
      connectivity-based clustering, hierarchy: >-
        Hierarchical clustering links near points into clusters within clusters, a hierarchy.
      bottom-up: Starting from single points, and merging them into larger clusters.

  - heading: The distance between two clusters
    body:
      - A cluster has many points, so you need a rule, the linkage, for how far it is from another.
      - name: Linkage
        formula:
          - '"single link: "d(A, B) = min d(a, b)'
          - '"complete link: "d(A, B) = max d(a, b)'
          - '"average link: "d(A, B) = {Σd(a, b)}/{|A|·|B|}'
        where:
          A, B: two clusters
          a, b: a point from each; take every such pair
          '|A|, |B|': the number of points in each
      - >-
        Single link follows long, thin shapes, but a few stray points can chain two groups together.
        Complete link makes compact clusters, but may break up a large one. Average link lies
        between them.
      - >-
        If the matrix holds similarities, merge the largest entry. Single link then takes the max,
        complete link the min, and average link still the mean.
    terms:
      linkage: The rule that gives the distance between two clusters.
      single link, single linkage, MIN: The distance between two clusters' closest pair of points.
      complete link, complete linkage, MAX: >-
        The distance between two clusters' farthest pair of points.
      average link, average linkage, group average, UPGMA: >-
        The mean distance over all pairs with one point in each cluster.
      chaining: Single link's habit of joining distant groups through a trail of close points.

after:
  - heading: Cutting the tree
    body:
      - >-
        To get ordinary clusters, cut the dendrogram at a height. Merges at or below the cut stand,
        and each branch that it crosses is a cluster. For $k$ clusters, undo the last $k − 1$ merges.
        A long gap between two merges is a natural place to cut.
      - {show: complete-link-cut, as: A dendrogram cut at the dashed line, with: picture, number: 2}
    terms:
      cut, threshold: The height at which a dendrogram is cut into separate clusters.

  - heading: Three more linkages
    body:
      - >-
        Average link gives every point the same say, so a larger cluster counts for more. Weighted
        link gives the two merged clusters, $U$ and $V$, the same say, whatever their sizes. For any
        other cluster $W$:
      - name: Weighted
        rule: merge 1/distances
        of: average-link-matrix
        set: [linkage=weighted]
        where:
          U + V: the cluster made by merging $U$ and $V$
          W: any other cluster
      - Centroid link measures between the means, $M$.
      - name: Centroid
        rule: merge 1/distances
        of: agglomerative-centroid-inversion
        where:
          M: a cluster's centroid
      - Ward's method makes the merge that adds least to the SSE.
      - name: Ward
        formula: d(U, V) = √{2·ΔSSE}
        where:
          ΔSSE: the rise in the sum of squared errors if $U$ and $V$ merge
      - >-
        Some courses give Ward's height as $ΔSSE$ itself, which makes the same merges. Centroid link
        and Ward's method rest on means, so they cannot use similarities.
    terms:
      Ward's method, Ward linkage, Ward: >-
        Merge the two clusters whose union adds least to the sum of squared errors.
      weighted linkage, WPGMA: >-
        The plain mean of the two merged clusters' distances, whatever their sizes.
      centroid linkage: The distance between two clusters' means.

mistakes:
  - Merging the largest distance in complete link. The max fills the matrix; the min picks the pair.
  - Averaging two old entries in average link when their clusters differ in size.
  - Taking a 0 on the diagonal for the smallest distance.
  - Drawing the joins evenly spaced. Each belongs at its own height.
strengths:
  - One run gives every number of clusters, and a picture of how they nest.
  - There is no start to choose or to get stuck near, so ties apart, every run is the same.
  - It does well on small data, and single, complete and average link need only distances.
weaknesses:
  - The matrix takes $n^2$ space, and the plain algorithm $n^3$ time, which is too much for large data.
  - A merge is never undone, so an early mistake stays.
  - Each merge is only the best for now. Nothing is optimised over the whole tree.
uses:
  - Family trees of species, genes or languages, and sorting documents into topics and subtopics.
next:
  tutor solve single-link-six-points --step: start from points, with single link
  tutor practice agglomerative: work a fresh problem
  tutor explain divisive: build the tree from the top
