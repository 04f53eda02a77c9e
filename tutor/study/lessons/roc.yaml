title: The ROC curve
summary: How well a classifier's scores rank the classes, at every threshold
example: roc-ten-scores

before:
  - heading: The idea
    terms:
      ROC curve, receiver operating characteristic: >-
        The true positive rate against the false positive rate, as the threshold falls.
      false positive rate, FPR: The share of the negative rows that are predicted positive.
    body:
      - >-
        Many classifiers give a score, and a threshold turns it into a class. A lower threshold
        finds more of the positive rows, but raises more false alarms too.
      - >-
        The ROC curve shows every threshold at once. Go down the rows from the highest score. Step
        up for a positive row, and right for a negative one. A good classifier climbs first, and
        passes near the top left corner. Guessing follows the diagonal.
  - heading: The formulas
    terms:
      AUC, area under the curve: >-
        The chance that a random positive row scores higher than a random negative one. Equal
        scores count half.
    body:
      - name: The curve
        rule: [tpr, fpr, strips, auc]
        of: roc-ten-scores
        where:
          TP, FP: the positive and the negative rows that score at least the threshold
          P, N: all the positive and all the negative rows
          A: the area of the strip under one step of the curve, from $(x_1, y_1)$ to $(x_2, y_2)$
      - The area is 1 for a perfect ranking, and a half for guessing.

after:
  - heading: Equal scores
    body:
      - >-
        No threshold can separate rows with the same score, so they give one point. If their
        classes differ, the curve goes up and right at once, and the strip is a trapezium.
      - show: roc-tied-scores
        with: picture
        as: A positive and a negative row share a score
  - heading: The wrong class as positive
    body:
      - >-
        If high scores point to the negative class, the curve falls below the diagonal. Its area is
        1 minus what it was.
      - show: roc-ten-scores
        set: [positive_class=N]
        as: The first example, with the classes exchanged

mistakes:
  - Dividing by all the rows. TPR divides by the positive rows, and FPR by the negative ones.
  - Putting TPR across and FPR up.
  - Leaving out the row whose score equals the threshold.
  - Taking rows with equal scores one at a time.
strengths:
  - It compares classifiers before any threshold is chosen.
  - Each rate uses one class, so the curve does not depend on how common the classes are.
weaknesses:
  - When positive rows are rare, a low FPR can still mean that most alarms are false.
  - It uses only the order of the scores, so it cannot show whether they are good probabilities.
uses:
  - Choosing the threshold of a medical test or a spam filter.
  - Comparing classifiers by one number.
next:
  tutor solve roc-tied-scores: See the working for a sloping step
  tutor practice roc: Work a fresh problem
  tutor quiz roc: Check the ideas
