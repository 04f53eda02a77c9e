questions:
  - id: written/silhouette-explain
    form: explain
    question: Explain the silhouette coefficient, with an example.
    points:
      - 'For one point, $a$ is its mean distance to the other points of its own cluster. [1]'
      - 'Its mean distance to each other cluster is found, and $b$ is the smallest of these. [1]'
      - 'Its silhouette is $s = \frac{b - a}{\max(a, b)}$, which runs from $-1$ to 1. [1]'
      - Near 1 the point is well placed, and below 0 it is nearer on average to another cluster. [1]
      - 'The mean of $s$ over all the points scores the whole clustering. [1]'
    example: silhouette-tan

  - id: written/silhouette-rand-index
    form: compare
    question: Compare the silhouette and the Rand index.
    needs: [rand-index]
    points:
      - The silhouette needs no labels. The Rand index needs the true classes. [1]
      - >-
        The silhouette uses distances. The Rand index uses only which points are grouped
        together. [1]
      - 'The silhouette runs from $-1$ to 1, and the Rand index from 0 to 1. [1]'
      - The silhouette favours compact clusters. The Rand index takes no account of shape. [1]
