title: Fuzzy c-means
summary: k-means in which each point has a share in every cluster
example: fuzzy-cmeans-four-points

before:
  - heading: The idea
    body:
      - >-
        k-means must give a point halfway between two centroids wholly to one of them. Fuzzy c-means
        shares it. Each point has a membership of each cluster, from 0 to 1, and its memberships add
        up to 1.
      - >-
        As in k-means, two steps take turns. The centroids are means in which strong members count
        for most. The memberships are highest for the nearest centroids.
    terms:
      membership, membership matrix: >-
        A point's share in a cluster, from 0 to 1. Each point's memberships add up to 1.

  - heading: The formulas
    body:
      - name: Centroid
        rule: iteration 1/centroids
        of: fuzzy-cmeans-four-points
        where:
          M: a cluster's centroid; both sums are over all the points
          u: the membership of point $x$ in that cluster
          m: the fuzziness, above 1 and usually 2
      - name: Membership
        rule: iteration 1/memberships
        of: fuzzy-cmeans-four-points
        where:
          u_j: a point's membership of cluster $j$; the last form has $m = 2$
          d_j: its distance to centroid $j$
          k: each cluster in turn; the sum is over these
      - >-
        With $m = 2$ this is simple: take $1/{d^2}$ for each centroid, and divide each by their sum.
        A point that sits on a centroid belongs wholly to it.
    terms:
      fuzziness, fuzzifier: >-
        The power $m$ in fuzzy c-means. Near 1 the clusters are almost hard; a large $m$ evens out
        the memberships.

after:
  - heading: Fuzziness, and when to stop
    body:
      - >-
        With Euclidean distance no step can raise $Σu^m d^2$, a soft form of the SSE. The values
        seldom stop changing altogether, so stop when the change is tiny, or after the iterations
        that the question asks for.
      - >-
        With $m$ near 1 the memberships are nearly 0 or 1, as in k-means. With a large $m$ a point
        is shared almost evenly, unless it is almost on a centroid.

mistakes:
  - Using the memberships as weights without raising them to the power $m$.
  - Dividing by the number of points. Divide by the sum of the weights.
  - Turning the ratio of distances over, so that the far cluster gets more.
  - Not checking that each point's memberships add up to 1.
strengths:
  - It suits clusters that overlap, and shows which points are in doubt.
weaknesses:
  - You must choose the number of clusters and $m$, and it can stop at a local optimum.
  - An outlier's memberships still add up to 1, so it still pulls the centroids.
uses:
  - Medical images, where one pixel holds several tissues, and customers with mixed habits.
next:
  tutor practice fuzzy-cmeans: work a fresh problem
  tutor explain gaussian-mixture: make the shares probabilities
