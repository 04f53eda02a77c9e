topic: divisive
questions:
  - id: divisive-direction
    question: How does divisive clustering proceed?
    answer: It starts with one cluster and keeps splitting
    wrong:
      - It starts with single points and keeps merging
      - It starts with k centres and keeps moving them
      - It starts at a dense point and keeps spreading
    reason: It builds the hierarchy from the top down, the opposite way to agglomerative clustering.

  - id: divisive-splits
    question: >-
      In how many ways can 4 points be split into two non-empty groups, if the order of the groups
      does not matter?
    answer: 7
    wrong: [6, 4, 3]
    reason: >-
      There are 4 splits of one against three, and 3 of two against two. The number roughly doubles
      with each further point, so there are soon too many to try.

  - id: divisive-bisecting
    question: How does bisecting k-means split the cluster that it has chosen?
    answer: It runs k-means on that cluster with k = 2
    wrong:
      - It cuts that cluster into halves of equal size
      - It cuts that cluster at its mean, into halves
      - It runs k-means on all the data with k + 1
    reason: A flat method makes each split, and repeating it builds the hierarchy.

  - id: divisive-diana
    question: In DIANA, which point starts the splinter group?
    answer: The one with the largest mean distance to the rest
    wrong:
      - The one with the smallest mean distance to the rest
      - The one that lies nearest to another cluster
      - The one that lies farthest from the origin
    reason: >-
      The worst-fitting member leaves first. Others follow while they are on average nearer to the
      splinter group.

  - id: divisive-mst
    question: >-
      A minimum spanning tree has edges of length 1, 2, 3, 6 and 9. Which edges are cut to make
      three clusters?
    answer: Those of length 6 and 9
    wrong:
      - Those of length 1 and 2
      - Those of length 3, 6 and 9
      - Those of length 1, 2 and 3
    reason: Each cut adds one cluster, and the longest edges go first. Three clusters need two cuts.

  - id: divisive-mst-single
    question: >-
      Cutting the longest edges of a minimum spanning tree gives the same clusters as which linkage?
    answer: Single link
    wrong: [Complete link, Average link, Ward's method]
    reason: >-
      Single link merges along the edges of that tree from the shortest up. Cutting undoes them from
      the longest down.

  - id: divisive-end
    question: If divisive clustering is run to the very end on n distinct points, what is left?
    answer: n clusters of one point each
    wrong:
      - One cluster of all n points
      - Two clusters of equal size
      - n/2 clusters of two points each
    reason: >-
      Splitting goes on until nothing can be split. In practice it is often stopped at the number of
      clusters wanted.
