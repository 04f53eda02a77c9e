topic: rand-index
questions:
  - id: rand-index-counts
    question: What does the Rand index measure?
    answer: The share of pairs that two clusterings treat alike
    wrong:
      - The share of points given the same cluster number
      - The share of clusters that hold only one class
      - The share of points nearest to their own centroid
    reason: A pair is treated alike if it is together in both clusterings, or apart in both.

  - id: rand-index-pairs
    question: How many pairs does the Rand index look at for 6 points?
    answer: 15
    wrong: [30, 36, 21]
    reason: >-
      There are n(n − 1)/2 unordered pairs: 6·5/2 = 15.

  - id: rand-index-value
    question: >-
      Of 10 pairs, 2 are together in both clusterings and 5 are apart in both. What is the Rand
      index?
    answer: 0.7
    wrong: [0.2, 0.5, 0.3]
    reason: >-
      Both kinds of pair are agreements: (2 + 5)/10 = 0.7.

  - id: rand-index-renamed
    question: >-
      One clustering labels four points 1, 1, 2, 2. Another labels them 2, 2, 1, 1. What is their
      Rand index?
    answer: 1
    wrong: [0, 0.5, −1]
    reason: The groups are the same, and only their names differ. Every pair is treated alike.

  - id: rand-index-adjusted
    question: What does the adjusted Rand index correct for?
    answer: Agreement that would be expected by chance
    wrong:
      - Features that are on different scales
      - Clusters that were numbered differently
      - Points that lie far from every centre
    reason: It is about 0 for random labels and 1 for a perfect match. It can be negative.

  - id: rand-index-purity
    question: Why is purity a poor guide to the number of clusters?
    answer: It is perfect when each point is its own cluster
    wrong:
      - It is perfect when all points are in one cluster
      - It is undefined for more than two clusters
      - It falls whenever a cluster is split in two
    reason: A cluster of one point is always pure, and splitting a cluster never lowers purity.
