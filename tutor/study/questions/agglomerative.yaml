topic: agglomerative
questions:
  - id: agglomerative-start
    question: How does agglomerative clustering begin?
    answer: With every point in a cluster of its own
    wrong:
      - With all the points in a single cluster
      - With k centres that are chosen at random
      - With the two farthest points as centres
    reason: It works from the bottom up, merging the two closest clusters until one is left.

  - id: agglomerative-merges
    question: How many merges take 8 points to a single cluster?
    answer: 7
    wrong: [8, 3, 4]
    reason: Each merge lowers the number of clusters by one, so n points need n − 1 merges.

  - id: agglomerative-single
    question: What is the single-link distance between the clusters {1, 3} and {7, 12}?
    answer: 4
    wrong: [11, 7.5, 9]
    reason: >-
      Single link takes the closest pair, one from each cluster: 7 − 3 = 4.

  - id: agglomerative-complete
    question: What is the complete-link distance between the clusters {2, 5} and {8, 14}?
    answer: 12
    wrong: [3, 7.5, 6]
    reason: >-
      Complete link takes the farthest pair, one from each cluster: 14 − 2 = 12.

  - id: agglomerative-average
    question: >-
      Average link (UPGMA) is measured between a cluster of 3 points and one of 4. How many
      distances are averaged?
    answer: 12
    wrong: [7, 21, 2]
    reason: >-
      Every point of one cluster is paired with every point of the other: 3·4 = 12.

  - id: agglomerative-sizes
    question: >-
      A has 3 points and B has 1. Their average-link (UPGMA) distances to C are 4 and 8. After A and
      B merge, how far are they from C?
    answer: 5
    wrong: [6, 7, 4]
    reason: >-
      Weight each distance by the size of its cluster: (3·4 + 1·8)/4 = 5. The plain mean, 6, is
      weighted linkage (WPGMA).

  - id: agglomerative-complete-merge
    question: Under complete link, which two clusters are merged next?
    answer: The pair whose farthest members are closest
    wrong:
      - The pair whose farthest members are farthest
      - The pair whose closest members are closest
      - The pair whose closest members are farthest
    reason: >-
      The maximum defines the distance between two clusters. The merge still goes to the smallest
      such distance.

  - id: agglomerative-chaining
    question: >-
      Which linkage is most likely to join two groups through a thin trail of points between them?
    answer: Single link
    wrong: [Complete link, Average link, Ward's method]
    reason: One close pair is enough for single link, so clusters can grow along a chain.

  - id: agglomerative-ward
    question: Which merge does Ward's method choose?
    answer: The one that raises the total SSE least
    wrong:
      - The one that raises the total SSE most
      - The one that joins the two smallest clusters
      - The one that joins the two closest points
    reason: Ward's method keeps clusters tight about their means, much as k-means does.

  - id: agglomerative-height
    question: What does the height of a join in a dendrogram show?
    answer: The distance between the clusters that merged
    wrong:
      - The number of points in the new cluster
      - The distance of the cluster from the origin
      - The number of clusters that are left
    reason: >-
      Low joins are between similar clusters. A long gap before the next join suggests a natural
      place to cut.

  - id: agglomerative-cut
    question: >-
      Six points merge at heights 1, 2, 4, 7 and 11. How many clusters does a cut at height 3 leave?
    answer: 4
    wrong: [2, 3, 5]
    reason: >-
      Two merges lie below the cut, and each removes one cluster: 6 − 2 = 4.

  - id: agglomerative-final
    question: >-
      An early merge turns out to be a poor one. What does standard agglomerative clustering do
      about it?
    answer: Nothing, since a merge is never undone
    wrong:
      - It splits that cluster, once the tree is built
      - It moves the misplaced points one by one
      - It starts again from other initial points
    reason: Each merge is a local choice, and it is final. No overall objective is revisited.

  - id: agglomerative-memory
    question: >-
      The usual algorithm keeps a matrix of all the distances. If the number of points doubles, what
      happens to its memory?
    answer: It grows about fourfold
    wrong: [It grows about twofold, It grows about eightfold, It stays about the same]
    reason: >-
      There are n(n − 1)/2 pairs. That is why hierarchical clustering suits small data better than
      large.

  - id: agglomerative-no-k
    question: >-
      What can be left until after agglomerative clustering has run, but must be fixed before
      k-means runs?
    answer: The number of clusters
    wrong: [The measure of distance, The features to be used, The scaling of the features]
    reason: >-
      The dendrogram holds a clustering for every number of clusters, and you choose one by cutting
      it.

  - id: agglomerative-first-merge
    question: >-
      With no ties, what do single, complete and average link always agree on, given the same
      distances?
    answer: The first merge
    wrong: [The last merge, The height of the last merge, The clusters at k = 2]
    reason: >-
      Between two single points, the minimum, the maximum and the mean are all the same distance.

  - id: agglomerative-same-result
    question: >-
      Agglomerative clustering is run twice with the same data and linkage, and meets no tie. How do
      the dendrograms compare?
    answer: They have the same merges and heights
    wrong:
      - They differ, as each run starts at random
      - They have the same merges at other heights
      - They agree at first, and may then drift apart
    reason: There is no starting guess. Each merge is fixed by the distances.
