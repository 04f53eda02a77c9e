title: A chain with named values
question: >-
  The sky affects the traffic, and the traffic affects the bus. Find the probability that the bus is
  late when the sky is wet, and that the traffic is heavy when the bus is late.
method: bayes-network
probabilities: |
  P(Sky=wet) = 0.3
  P(Traffic=light | Sky=dry) = 0.6
  P(Traffic=busy | Sky=dry) = 0.3
  P(Traffic=heavy | Sky=dry) = 0.1
  P(Traffic=light | Sky=wet) = 0.2
  P(Traffic=busy | Sky=wet) = 0.3
  P(Traffic=heavy | Sky=wet) = 0.5
  P(Late | Traffic=light) = 0.1
  P(Late | Traffic=busy) = 0.4
  P(Late | Traffic=heavy) = 0.8
query:
  - P(Late | Sky=wet)
  - P(Traffic=heavy | Late)
