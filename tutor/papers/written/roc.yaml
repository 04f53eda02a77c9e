questions:
  - id: written/roc-explain
    form: explain
    question: Explain the ROC curve and the area under it (AUC), with an example.
    points:
      - >-
        The true positive rate (TPR) is the share of the positive rows that are predicted
        positive. [1]
      - >-
        The false positive rate (FPR) is the share of the negative rows that are predicted
        positive. [1]
      - >-
        The curve plots TPR (vertical) against FPR (horizontal), as the threshold on the score
        falls. [1]
      - >-
        The AUC is the chance that a random positive row scores higher than a random negative one,
        with ties as half. [1]
      - It is 1 for a perfect ranking, and a half for guessing, which follows the diagonal. [1]
    example: roc-ten-scores

  - id: written/roc-strengths
    form: strengths
    question: Give the advantages and disadvantages of the ROC curve and the AUC.
    points:
      - They compare classifiers before any threshold is chosen. [1]
      - Each rate uses one class, so the curve does not depend on how common the classes are. [1]
      - >-
        When positive rows are rare, a low false positive rate can still mean that most alarms are
        false. [1]
      - >-
        They use only the order of the scores, so they cannot show whether those are good
        probabilities. [1]
