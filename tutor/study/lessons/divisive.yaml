title: Divisive hierarchical clustering
summary: Start with one cluster and keep splitting
example: divisive-diana-kaufman-rousseeuw

before:
  - heading: The idea
    body:
      - >-
        Put all the points in one cluster. Split it in two, then split one of the parts, and go on
        until there are $k$ clusters or every point stands alone. This builds a dendrogram from the
        top down, where agglomerative clustering builds it from the bottom up.
      - >-
        A cluster of $n$ points can be split in $2^{n−1} − 1$ ways, too many to try. So each variant
        has a quick rule for which cluster to split, and how.
    terms:
      top-down: Starting from one cluster of all the points, and splitting it into smaller ones.

  - heading: DIANA and the splinter group
    body:
      - >-
        DIANA splits the cluster with the largest diameter, the distance between its two farthest
        points. The point that is farthest from the others on average leaves first, and starts a
        splinter group. Then each point that remains is asked whether it would rather follow.
      - name: DIANA
        rule: differences
        of: divisive-diana-kaufman-rousseeuw
        where:
          r(x): the mean distance from $x$ to the others that remain
          s(x): the mean distance from $x$ to the splinter group
      - Move the point with the largest $D$, and work them out again. Stop when none is above 0.
    terms:
      DIANA: Divisive analysis, which splits the widest cluster by growing a splinter group.
      splinter group: The points that have broken away from the cluster that DIANA is splitting.
      diameter: The largest distance between two points of a cluster.

after:
  - heading: Bisecting k-means
    body:
      - >-
        Any flat method can make the split. This one takes the cluster with the largest sum of
        squared errors, and runs k-means on it with $k = 2$. Here each run starts from the cluster's
        two farthest points.
      - {show: divisive-kmeans, as: The clusters after two splits, with: picture}
    terms:
      bisecting k-means: Divisive clustering in which each split is made by k-means with $k = 2$.

  - heading: Cutting a minimum spanning tree
    body:
      - >-
        Link all the points with the shortest total length of edges. Then remove the edges, longest
        first: each removal splits one cluster. The clusters are those of single link.
      - show: divisive-mst
        as: The tree, before its two longest edges are removed
        with: picture
        number: 2
    terms:
      minimum spanning tree, MST: The set of edges of least total length that connects every point.

mistakes:
  - Counting a point's zero distance to itself in its mean.
  - Moving several points at once. Move one, then work out the means again.
  - Splitting the cluster with the most points, not the one that the rule picks.
strengths:
  - The first splits see all the data, so the broad structure comes out first.
  - You can stop as soon as you have enough clusters.
weaknesses:
  - A split is never undone, and the quick rules can miss the best one.
  - With DIANA, a whole tree usually takes more work than merging does.
uses:
  - Dividing documents into broad topics and then subtopics, and markets into segments.
next:
  tutor explain "bisecting k-means" --step: work through splits by k-means
  tutor practice divisive: work a fresh problem
