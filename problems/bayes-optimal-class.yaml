title: The likeliest hypothesis is outvoted
question: >-
  After training, three hypotheses have the probabilities 0.4, 0.3 and 0.3. The first calls a new
  example positive, and the others call it negative. Find the MAP hypothesis, and the class that
  the Bayes optimal classifier gives.
method: bayes
priors: {h1: 0.4, h2: 0.3, h3: 0.3}
says: {h1: positive, h2: negative, h3: negative}
note: The figures are from Mitchell's Machine Learning.
