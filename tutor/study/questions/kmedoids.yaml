topic: kmedoids
questions:
  - id: kmedoids-medoid
    question: What is the medoid of a cluster?
    answer: The member with the least total distance to the rest
    wrong:
      - The average of the members, feature by feature
      - The member that lies farthest from other clusters
      - The midpoint of the two most distant members
    reason: A medoid is an actual point of the data, and the most central one in its cluster.

  - id: kmedoids-value
    question: With distance |x − y|, what is the medoid of {1, 2, 4, 8, 35}?
    answer: 4
    wrong: [10, 8, 18]
    reason: >-
      The distances from 4 add up to 40, the least of any member. The mean, 10, is pulled up by 35
      and is not a member.

  - id: kmedoids-how-many
    question: >-
      k-medoids is run on 10 points with k = 2. How many of the points are medoids at any one time?
    answer: 2
    wrong: [10, 8, 5]
    reason: >-
      There is one medoid for each cluster. The other 8 points are candidates to be swapped in.

  - id: kmedoids-outliers
    question: Why does an outlier disturb k-medoids less than k-means?
    answer: Its centres are data points, and distances are not squared
    wrong:
      - It finds outliers first, and removes them from the data
      - It gives every outlier a cluster of its own
      - Its clusters are soft, and can share an outlier
    reason: >-
      A far point pulls a mean towards it, but it seldom changes which member has the least total
      distance.

  - id: kmedoids-swap
    question: A trial swap takes the total cost from 31 to 34. What does k-medoids do?
    answer: It undoes the swap
    wrong: [It keeps the swap, It keeps both points as medoids, It averages the two medoids]
    reason: A swap is kept only if it lowers the cost. Here the change is +3.

  - id: kmedoids-cost
    question: >-
      The medoids are 2 and 10, and the other points are 1, 4, 9 and 13. With distance |x − y|, what
      is the total cost?
    answer: 7
    wrong: [15, 27, 21]
    reason: >-
      Add each point's distance to its nearest medoid: 1 + 2 + 1 + 3 = 7.

  - id: kmedoids-matrix
    question: >-
      You have a table of distances between items, but no coordinates. Which method can use it as it
      is?
    answer: k-medoids
    wrong: [Standard k-means, A Gaussian mixture, Standard fuzzy c-means]
    reason: >-
      Medoids are items, so every distance needed is in the table. The others compute means of
      coordinates.

  - id: kmedoids-swaps
    question: With 10 points and 2 medoids, how many different single swaps could be tried?
    answer: 16
    wrong: [20, 8, 10]
    reason: >-
      Either of the 2 medoids can be swapped with any of the 8 other points: k(n − k) = 16.

  - id: kmedoids-slow
    question: Why is k-medoids by swapping (PAM) slow on large data?
    answer: Each round prices many swaps, each over all the points
    wrong:
      - Each round builds a covariance matrix, and then inverts it
      - It builds a dendrogram first, and cuts it into k clusters
      - It has to price every possible set of k medoids in each round
    reason: >-
      There are k(n − k) swaps, and pricing each looks at every point. So a round grows with the
      square of n.

  - id: kmedoids-converges
    question: Why must k-medoids stop in the end?
    answer: Each kept swap lowers the cost, and medoid sets are finite
    wrong:
      - Each point can be tried once, and the points are finite
      - Each round lowers the cost, and so it must reach zero
      - Each round removes a point, and the points are finite
    reason: >-
      No set of medoids can come round twice, since the cost keeps falling. The end may still be
      only a local optimum.

  - id: kmedoids-shape
    question: Which weakness does k-medoids share with k-means?
    answer: It does badly on long, winding clusters
    wrong:
      - Its centres may lie where there is no data point
      - It needs Euclidean distance, or its square
      - It can leave some points out, as noise
    reason: >-
      Both give each point to the nearest centre, so both look for compact clusters rather than
      connected ones.

  - id: kmedoids-start
    question: Two runs of k-medoids on the same data end with different costs. What explains it?
    answer: They started from different medoids
    wrong:
      - One of them kept a swap that raised the cost
      - A set of medoids can have several costs
      - One of them averaged its medoids
    reason: Swapping stops where no single swap helps, and that place can depend on the start.
