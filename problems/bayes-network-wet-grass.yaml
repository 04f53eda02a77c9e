title: The grass is wet. Did it rain?
question: >-
  Rain (R) or a sprinkler (S) can make the grass wet (W). The grass is wet this morning. Find the
  probability that it rained.
method: bayes-network
probabilities: |
  P(R) = 0.2
  P(S) = 0.1
  P(W | R, S) = 0.95
  P(W | R, ~S) = 0.8
  P(W | ~R, S) = 0.9
  P(W | ~R, ~S) = 0.05
query: P(R | W)
