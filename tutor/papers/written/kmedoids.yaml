questions:
  - id: written/kmedoids-explain
    form: explain
    question: Explain k-medoids clustering (PAM), with an example.
    points:
      - Each cluster is represented by a medoid, which is one of the data points. [1]
      - Every point goes to its nearest medoid, and the cost is the sum of those distances. [1]
      - A medoid is swapped with a point that is not one, and the cost is found again. [1]
      - A swap is kept only if it lowers the cost. It stops when no swap does. [1]
    example: kmedoids-one-swap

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
