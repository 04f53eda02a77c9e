title: Both neighbours call. Is it a burglary?
question: >-
  A burglary (B) or an earthquake (E) can set off an alarm (A). John (J) and Mary (M) may call when
  they hear it. Find the probability that the alarm rings with neither cause and both call. Then
  find the probability of a burglary, given that both call.
method: bayes-network
probabilities: |
  P(B) = 0.001
  P(E) = 0.002
  P(A | B, E) = 0.95
  P(A | B, ~E) = 0.94
  P(A | ~B, E) = 0.29
  P(A | ~B, ~E) = 0.001
  P(J | A) = 0.9
  P(J | ~A) = 0.05
  P(M | A) = 0.7
  P(M | ~A) = 0.01
query:
  - P(J, M, A, ~B, ~E)
  - P(B | J, M)
note: The network is Pearl's, with the figures of Russell and Norvig.
