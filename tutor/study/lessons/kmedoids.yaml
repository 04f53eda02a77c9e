title: k-medoids clustering (PAM)
summary: Group points around k of the points themselves
example: kmedoids-one-swap

before:
  - heading: The idea
    body:
      - >-
        One far-off point can drag a k-means centroid away from its cluster. k-medoids resists that
        by making each centre one of the data points. Those $k$ points are the medoids. Every other
        point joins the nearest, so each is in one cluster and no cluster is empty.
      - >-
        There is no mean to move to, so it improves by trial. Swap a medoid for another point, and
        see whether the total distance falls. This is the SWAP phase of PAM, partitioning around
        medoids.
    terms:
      medoid: >-
        The data point that stands for a cluster. Once no swap helps, it is the member with the
        least total distance to the other members.
      k-medians, k-modes: >-
        Relatives of k-means. A centre is the median of each feature in k-medians, and its commonest
        value in k-modes, which suits categories. Unlike a medoid, it need not be a data point.

  - heading: The formulas
    body:
      - name: Cost
        rule: cost
        of: kmedoids-one-swap
        where:
          cost: the total over all the points
          d: any distance, not squared; exams mostly use Manhattan
      - name: Distance
        rule: distances
        of: kmedoids-one-swap
        where:
          x_1, x_2: the point's two features; with more, add a term for each
          y_1, y_2: the medoid's
      - name: Swap
        rule: change
        of: kmedoids-one-swap
        where:
          S: the cost of a swap; keep the swap if $S < 0$, and undo it if not
    terms:
      swap, swap cost: >-
        A swap puts a non-medoid in a medoid's place. Its cost is the new total distance less the
        old, and it is kept only if that is negative.
      total cost: The sum of every point's distance to its nearest medoid.

after:
  - heading: Trying every swap
    body:
      - >-
        An exam may name a swap or two to try. Their failure does not prove the medoids the best.
        The full algorithm tries every medoid against every other point, makes the best swap, and
        repeats until none helps. The cost falls each time, so it must stop, though perhaps at a
        local optimum.
      - {show: kmedoids-best-swap, as: The medoids when no swap helps, with: picture}

  - heading: Where PAM starts
    body:
      - >-
        Full PAM picks its own start, in a BUILD phase. The first medoid is the point with the least
        total distance to the rest. Each next one is the point that lowers the cost most, until
        there are $k$. tutor has no BUILD phase: it starts from the `medoids` that you give, or else
        from the first $k$ rows.
    terms:
      BUILD phase, SWAP phase: >-
        PAM's two phases. BUILD picks $k$ medoids one at a time, each for the lowest cost. SWAP then
        makes the best swap until none helps.

mistakes:
  - Taking a mean. A medoid is always one of the points.
  - Keeping the old clusters after a swap. Assign every point again.
  - Forgetting that the old medoid now has a distance to pay.
  - Keeping a swap that raises the cost.
strengths:
  - Outliers and noise sway it far less than they do k-means.
  - It needs only distances, so any kind of data will do once you have those.
  - Each centre is a real example that you can look at.
weaknesses:
  - It is slow on large data. With $n$ points, each round has $k(n − k)$ swaps to try.
  - You must choose $k$, and the result can depend on the start.
  - Like k-means, it looks for compact clusters and misses long or curved ones.
uses:
  - Picking typical customers or users, segmenting images, and finding unusual transactions.
  - Choosing sites, such as depots or pick-up points, from a list of real places.
next:
  tutor solve kmedoids-two-swaps --step: see one swap kept and one undone
  tutor practice kmedoids: work a fresh problem
