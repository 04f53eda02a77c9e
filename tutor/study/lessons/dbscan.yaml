title: DBSCAN
summary: Grow clusters through crowded regions, and leave noise out
example: dbscan-two-clusters

before:
  - heading: The idea
    body:
      - >-
        Seen from the air at night, a town is a patch of lights close together, whatever its shape,
        and a lone farm belongs to no town. DBSCAN finds clusters like that: crowded regions with
        sparse ground between them.
      - >-
        You do not give the number of clusters. You say what crowded means, with a radius and a
        count.
    terms:
      density-based clustering, density clustering: >-
        Taking clusters to be crowded regions with sparse ground between them.

  - heading: Core, border and noise
    body:
      - name: Neighbours
        formula: N(p) = \{q":" d(p, q) ≤ ε\}
        where:
          N(p): the neighbourhood of point $p$, which includes $p$ itself
          d(p, q): the distance to a point $q$
          ε: the radius<< (`eps`)>>
      - - A core point has at least MinPts (`min_points`) points in its neighbourhood.
        - A border point has fewer, but is in the neighbourhood of a core point.
        - Every other point is noise.
      - >-
        A cluster is a set of core points that reach one another in steps of at most $ε$, with their
        border points. A border point joins a cluster, but does not extend it.
    terms:
      core point: A point with at least MinPts points within $ε$ of it, counting itself.
      border point: A point that is not core, but is within $ε$ of a core point.
      noise, noise point: In DBSCAN, a point that is neither core nor border, and is in no cluster.
      eps, epsilon, neighbourhood, neighborhood: >-
        In DBSCAN, $ε$ is a radius, and a point's neighbourhood is every point within it.
      MinPts, min points: The number of points that a neighbourhood must hold to make a core point.
      density-reachable, density-connected: >-
        A point is density-reachable from a core point if steps of at most $ε$, each from a core
        point, lead to it. Two points reachable from the same core point are density-connected.

after:
  - heading: Choosing the radius and the count
    body:
      - >-
        If $ε$ is too small, nearly everything is noise. If it is too large, the clusters run
        together. A higher MinPts asks for denser clusters. To pick $ε$, sort the points by the
        radius that would make each a core point, and look for where it jumps.

mistakes:
  - Not counting the point itself. Some courses do not, which is `count_self` set to false.
  - Leaving out a point at exactly $ε$.
  - Growing a cluster from a border point.
  - Calling a point noise too soon. A core point found later may claim it.
strengths:
  - It finds clusters of any shape, and how many there are.
  - Outliers are set aside as noise, and there is no mean for them to drag.
weaknesses:
  - One radius cannot suit clusters of very different densities.
  - It is sensitive to $ε$, which is hard to choose with many features.
  - A border point within reach of two clusters goes to whichever is found first.
uses:
  - Finding hot spots on a map, objects in a laser scan, and unusual readings or transactions.
next:
  tutor practice dbscan: work a fresh problem
  tutor explain clustering: compare it with the other methods
