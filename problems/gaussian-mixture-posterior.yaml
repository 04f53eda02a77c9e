title: Which machine filled the bag?
question: >-
  Two machines fill bags of flour. The first fills 70% of them, with a mean of 500 g and a standard
  deviation of 2 g. The second fills the rest, with a mean of 506 g and a deviation of 3 g. A bag weighs
  504 g. Find the posterior probability of each machine.
method: gaussian-mixture
priors: 0.7, 0.3
means: 500, 506
deviations: 2, 3
query: 504
