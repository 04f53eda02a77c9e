topic: distance
questions:
  - id: distance-euclidean-value
    question: What is the Euclidean distance between (1, 2) and (7, 10)?
    answer: 10
    wrong: [14, 100, 8]
    reason: >-
      The differences are 6 and 8, and √(36 + 64) = 10. Adding the differences gives the Manhattan
      distance, 14.

  - id: distance-manhattan-value
    question: What is the Manhattan distance between (2, 7) and (5, 3)?
    answer: 7
    wrong: [5, 1, 4]
    reason: >-
      Add the absolute differences: |2 − 5| + |7 − 3| = 3 + 4 = 7. Without the absolute values they
      would partly cancel.

  - id: distance-chebyshev-value
    question: What is the Chebyshev distance between (1, 5, 2) and (3, 2, 8)?
    answer: 6
    wrong: [7, 11, 8]
    reason: >-
      The differences are 2, 3 and 6, and Chebyshev distance is the largest of them. Euclidean gives
      7 and Manhattan 11.

  - id: distance-hamming-value
    question: Counted in positions, what is the Hamming distance between 1011010 and 1001110?
    answer: 2
    wrong: [5, 3, 7]
    reason: The strings differ in the third and fifth positions. The other five positions match.

  - id: distance-hamming-length
    question: What must be true of two strings for their Hamming distance to be defined?
    answer: They have the same length
    wrong:
      - They start with the same character
      - They end with the same character
      - They agree in at least one position
    reason: >-
      Hamming distance compares the strings position by position, so each position needs a partner.

  - id: distance-minkowski-one
    question: Minkowski distance of order p = 1 is the same as which distance?
    answer: Manhattan
    wrong: [Euclidean, Chebyshev, Cosine]
    reason: >-
      With p = 1 the powers and the root vanish, which leaves the sum of the absolute differences.
      Order 2 is Euclidean.

  - id: distance-minkowski-limit
    question: As its order p grows without limit, what does Minkowski distance approach?
    answer: The largest absolute difference
    wrong:
      - The smallest absolute difference
      - The sum of the absolute differences
      - The mean of the absolute differences
    reason: >-
      High powers let the largest difference swamp the others, and the root undoes the power. The
      limit is Chebyshev distance.

  - id: distance-triangle
    question: >-
      A table has d(A, B) = 2, d(B, C) = 3 and d(A, C) = 9. Which property of a metric do these
      values break?
    answer: The triangle inequality
    wrong:
      - Symmetry of the distance
      - Non-negativity of the distance
      - Zero distance from a point to itself
    reason: >-
      Going by way of B costs 2 + 3 = 5. A metric never makes the direct route longer than a detour.

  - id: distance-symmetry
    question: >-
      In a town of one-way streets, the drive from P to Q is 2 km and the drive back is 5 km. Which
      property of a metric fails?
    answer: Symmetry of the distance
    wrong:
      - The triangle inequality
      - Non-negativity of the distance
      - Zero distance from a point to itself
    reason: A metric needs d(P, Q) = d(Q, P) for every pair of points.

  - id: distance-zero
    question: If d is a metric and d(x, y) = 0, what follows?
    answer: x and y are the same point
    wrong:
      - x and y are at right angles
      - x and y both lie at the origin
      - x and y lie equally far from the origin, but differ
    reason: A metric is zero from a point to itself, and positive between any two different points.

  - id: distance-not-a-metric
    question: Which of these can break the triangle inequality?
    answer: Squared Euclidean distance
    wrong: [Manhattan distance, Chebyshev distance, Minkowski distance of order 3]
    reason: >-
      On the points 0, 1 and 2 the squared distances are 1, 1 and 4, and 4 is more than 1 + 1. The
      others are metrics.

  - id: distance-order
    question: >-
      For any two points, how does their Manhattan distance compare with their Euclidean distance?
    answer: It is never smaller
    wrong: [It is never larger, It is √2 times as large, It is the square of it]
    reason: >-
      The straight line is the shortest route. The two are equal only when the points differ in at
      most one coordinate.

  - id: distance-scale
    question: >-
      Age runs from 20 to 60, and salary from 20,000 to 90,000. What happens to Euclidean distances
      if neither is scaled?
    answer: Salary decides them almost alone
    wrong:
      - Age decides them almost alone
      - The two count about equally
      - They can come out below zero
    reason: >-
      Differences in salary are about a thousand times those in age, and squaring widens the gap.
      Scale the features first.

  - id: distance-minmax
    question: >-
      A feature runs from 20 to 70. What does min–max scaling to the range 0 to 1 make of the value
      30?
    answer: 0.20
    wrong: [0.43, 0.60, 0.14]
    reason: >-
      Subtract the minimum and divide by the range: (30 − 20)/(70 − 20) = 0.2.

  - id: distance-zscore
    question: A feature has mean 50 and standard deviation 4. What is the z-score of the value 42?
    answer: −2
    wrong: [2, −0.5, −8]
    reason: >-
      Subtract the mean and divide by the standard deviation: (42 − 50)/4 = −2.

  - id: distance-cosine
    question: What is the cosine similarity of (1, 2) and (3, 6)?
    answer: 1
    wrong: [0, 3, 1/3]
    reason: >-
      One is a positive multiple of the other, so the angle between them is 0. Cosine similarity
      ignores length.

  - id: distance-jaccard
    question: What is the Jaccard similarity of the sets {a, b, c} and {b, c, d, e}?
    answer: 2/5
    wrong: [2/7, 3/5, 2/3]
    reason: >-
      The sets share 2 items, and there are 5 different items between them. The Jaccard distance is
      1 − 2/5 = 3/5.

  - id: distance-mahalanobis
    question: What does Mahalanobis distance allow for that Euclidean distance does not?
    answer: The spread and correlation of the features
    wrong:
      - Values that are missing from either point
      - Features that are unordered categories
      - The class labels of the two points
    reason: >-
      It measures differences through the inverse covariance matrix, so a step along a direction of
      wide spread counts for less.
