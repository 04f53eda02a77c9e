title: Which machine made the faulty bolt?
question: >-
  Machines A, B and C make 50%, 30% and 20% of a factory's bolts. Of their bolts, 1%, 4% and 5% are
  faulty. Find the probability that a bolt is faulty, and that a faulty bolt came from each machine.
method: bayes
priors: {A: 50%, B: 30%, C: 20%}
likelihoods: {A: 1%, B: 4%, C: 5%}
