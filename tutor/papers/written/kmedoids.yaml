questions:
  - id: written/kmedoids-explain
    form: explain
    question: Explain k-medoids clustering (PAM), with an example.
    points:
      - 'It starts with $k$ of the data points as medoids, each of which represents a cluster. [1]'
      - Every point goes to its nearest medoid, and the cost is the sum of those distances. [1]
      - A medoid is swapped with a point that is not one, and the cost is found again. [1]
      - A swap is kept only if it lowers the cost. It stops when no swap does. [1]
    example: kmedoids-best-swap

  - id: written/kmedoids-algorithm
    form: algorithm
    question: Write the PAM algorithm for k-medoids.
    algorithm: kmedoids-best-swap

  - id: written/kmedoids-kmeans
    form: compare
    question: Compare k-means and k-medoids.
    needs: [kmeans]
    points:
      - A k-means centre is a mean, and need not be a data point. A medoid is a data point. [1]
      - k-means lowers the sum of squared distances, and k-medoids the sum of distances. [1]
      - One outlier can pull a mean far away, but has little effect on a medoid. [1]
      - k-means needs coordinates. k-medoids needs only the distances between the points. [1]
      - 'An iteration of k-means costs $O(nk)$ distances, and one of PAM $O(k(n-k)^2)$. [1]'

  - id: written/kmedoids-matrix
    form: explain
    question: >-
      Explain how k-medoids can cluster objects from a table of distances alone, with an example.
    points:
      - Each centre is one of the objects, so no mean or coordinates are needed. [1]
      - An object's nearest medoid is read from the table. [1]
      - The cost is the sum of the table's entries from each object to its nearest medoid. [1]
      - A swap is judged by the same sum, and is kept only if the cost falls. [1]
    example: kmedoids-matrix

  - id: written/kmedoids-strengths
    form: strengths
    question: What are the advantages and disadvantages of k-medoids?
    points:
      - Outliers affect a medoid much less than they affect a mean. [1]
      - It works with any distance measure. [1]
      - Each centre is a real data point, which is easy to interpret. [1]
      - 'It is slow on large data: with $n$ points, each round of PAM tries $k(n - k)$ swaps. [1]'
      - 'The number of clusters, $k$, must be chosen beforehand. [1]'
      - It can stop at a local optimum, which depends on the start. [1]
      - It looks for compact clusters, so it can miss long or curved ones. [1]
