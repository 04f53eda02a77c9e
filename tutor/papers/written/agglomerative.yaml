questions:
  - id: written/agglomerative-explain
    form: explain
    question: Explain agglomerative hierarchical clustering, with an example.
    points:
      - It works from the bottom up, and starts with each point as a cluster of its own. [1]
      - A proximity matrix holds the distance between each pair of clusters. [1]
      - The two nearest clusters are merged. [1]
      - The new cluster's distances to the others are found by a rule, the linkage. [1]
      - This repeats until one cluster is left, and the merges are drawn as a dendrogram. [1]
    example: single-link-six-numbers

  - id: written/agglomerative-single
    form: explain
    question: Explain single-link clustering, with an example.
    points:
      - >-
        The distance between two clusters is that of their closest pair of points, one from
        each. [1]
      - After a merge, the new distance to another cluster is the smaller of the two old ones. [1]
      - It can follow long, thin or curved clusters. [1]
      - A few stray points can join two separate groups, which is called chaining. [1]
    example: single-link-six-numbers

  - id: written/agglomerative-complete
    form: explain
    question: Explain complete-link clustering, with an example.
    points:
      - >-
        The distance between two clusters is that of their farthest pair of points, one from
        each. [1]
      - The two clusters that merge are still those with the smallest distance in the matrix. [1]
      - After a merge, the new distance to another cluster is the larger of the two old ones. [1]
      - It favours compact clusters, and may break up a large one. [1]
    example: complete-link-cut

  - id: written/agglomerative-average
    form: explain
    question: Explain average-link clustering, with an example.
    points:
      - The distance between two clusters is the mean over all pairs with one point in each. [1]
      - >-
        For clusters $A$ and $B$ it is $\frac{\sum d(a, b)}{|A| \cdot |B|}$, where $|A|$ and $|B|$
        are their sizes. [1]
      - At each step, the two clusters with the smallest mean distance merge. [1]
      - For any two clusters, it lies between the single-link and complete-link distances. [1]
    example: average-link-matrix

  - id: written/agglomerative-dendrogram
    form: explain
    question: What is a dendrogram, and how do you get clusters from it? Explain, with an example.
    points:
      - A dendrogram is a tree whose leaves are the points and whose joins are the merges. [1]
      - The height of a join is the distance between the two clusters that it merges. [1]
      - A cut at a chosen height gives one cluster for each branch that it crosses. [1]
      - 'For $k$ clusters, undo the last $k - 1$ merges. [1]'
      - A long gap between two merges is a natural place to cut. [1]
    example: complete-link-cut

  - id: written/agglomerative-ward
    form: explain
    question: Explain Ward's method, with an example.
    points:
      - It is agglomerative, and starts with each point as a cluster of its own. [1]
      - Each step makes the merge that adds least to the sum of squared errors (SSE). [1]
      - >-
        Merging clusters of $m$ and $n$ points adds $\frac{mnd^2}{m + n}$, where $d$ is the distance
        between their means. [1]
      - It rests on cluster means, so it needs Euclidean distance. [1]
      - It favours compact, round clusters. [1]
    example: agglomerative-ward-adjclust

  - id: written/agglomerative-algorithm
    form: algorithm
    question: Write the agglomerative hierarchical clustering algorithm.
    algorithm: average-link-matrix
    points:
      - >-
        The distance between two clusters is the smallest (single link), largest (complete link) or
        mean (average link) distance from a point of one to a point of the other. [1]

  - id: written/agglomerative-linkages
    form: compare
    question: Compare single, complete and average linkage. How do you choose between them?
    points:
      - >-
        Single link uses the smallest distance between a point of one cluster and a point of the
        other. [1]
      - Complete link uses the largest such distance. [1]
      - Average link uses the mean of all such distances. [1]
      - Single link suits long or curved clusters, if no noise lies between them. [1]
      - Complete link suits compact clusters of similar width. [1]
      - Average link is a compromise, in which no single pair of points decides the distance. [1]

  - id: written/agglomerative-strengths
    form: strengths
    question: What are the advantages and disadvantages of agglomerative clustering?
    points:
      - The number of clusters need not be chosen beforehand. [1]
      - The dendrogram shows how the clusters nest. [1]
      - There is no random start, so apart from ties every run gives the same tree. [1]
      - >-
        With $n$ points, the plain algorithm takes $O(n^2)$ space and $O(n^3)$ time, too much for
        large data. [1]
      - A merge is never undone, so an early mistake stays. [1]
      - >-
        Each merge is only the best at that step, and need not lead to the best clusters
        overall. [1]

  - id: written/agglomerative-complexity
    form: derive
    question: >-
      Derive the space and time complexity of the plain agglomerative algorithm on $n$ points.
    points:
      - 'The proximity matrix holds $\frac{n(n - 1)}{2}$ distances, so the space is $O(n^2)$. [1]'
      - 'Each merge leaves one cluster fewer, so there are $n - 1$ merges. [1]'
      - 'Each merge searches the matrix for its smallest entry, in $O(n^2)$ time. [1]'
      - 'Updating the matrix costs no more than that, so the total time is $O(n^3)$. [1]'
