questions:
  - id: written/elbow-explain
    form: explain
    question: >-
      How do you choose the number of clusters in k-means? Explain the elbow method, with an
      example.
    needs: [kmeans]
    points:
      - 'Run k-means for each $k$ in a range, and record the sum of squared errors (SSE). [1]'
      - 'Plot the SSE against $k$. [1]'
      - 'The best SSE never rises as $k$ grows, so the lowest SSE is no guide. [1]'
      - 'Choose the $k$ at the bend, or elbow, after which one more cluster helps little. [1]'
    example: elbow-three-corners

  - id: written/elbow-silhouette
    form: compare
    question: 'Compare the elbow method and the silhouette as ways to choose $k$.'
    needs: [kmeans, silhouette]
    points:
      - >-
        The elbow uses only how tight the clusters are. The silhouette also uses how far apart they
        are. [1]
      - >-
        The elbow is a bend, often judged by eye. The silhouette picks the $k$ with the highest mean
        score. [1]
      - >-
        The SSE needs only distances to centroids. The silhouette needs every pair's distance, so it
        is slower. [1]
      - Neither needs the true classes. [1]
