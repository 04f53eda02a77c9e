topic: confusion
questions:
  - id: confusion-precision
    question: A classifier has TP = 6, FP = 2, FN = 4 and TN = 8. What is its precision?
    answer: 0.75
    wrong: [0.60, 0.70, 0.80]
    reason: >-
      Precision is the share of predicted positives that are right: 6/(6 + 2) = 0.75.

  - id: confusion-recall
    question: A classifier has TP = 9, FP = 1, FN = 6 and TN = 4. What is its recall?
    answer: 0.60
    wrong: [0.90, 0.65, 0.80]
    reason: >-
      Recall is the share of actual positives that are found: 9/(9 + 6) = 0.6.

  - id: confusion-false-negative
    question: A test treats illness as the positive class. What is a false negative?
    answer: An ill person whom the test calls healthy
    wrong:
      - A healthy person whom the test calls ill
      - A healthy person whom the test calls healthy
      - An ill person whom the test calls ill
    reason: The test said negative, and that was false.

  - id: confusion-imbalance
    question: >-
      One payment in 100 is a fraud, the positive class. A model calls every payment honest. What
      are its accuracy and recall?
    answer: Accuracy 99%, recall 0%
    wrong:
      - Accuracy 99%, recall 100%
      - Accuracy 1%, recall 100%
      - Accuracy 1%, recall 0%
    reason: >-
      It is right on all the honest payments and finds no fraud. Accuracy misleads when one class is
      rare.

  - id: confusion-f1
    question: Precision is 1 and recall is 0.25. What is the F1 score?
    answer: 0.4
    wrong: [0.625, 0.2, 0.25]
    reason: >-
      F1 is their harmonic mean: 2·1·0.25/(1 + 0.25) = 0.4. It stays close to the lower of the two.

  - id: confusion-screening
    question: >-
      In a screening test, missing a true case is far worse than a false alarm. Which measure most
      needs to be high?
    answer: Recall
    wrong: [Precision, Specificity, False positive rate]
    reason: Recall is the share of true cases that are caught, so it falls with every miss.

  - id: confusion-held-out
    question: Why is a classifier scored on rows that were held out from training?
    answer: To estimate how it will do on new data
    wrong:
      - To make its accuracy come out higher
      - To give the classes equal numbers of rows
      - To remove the outliers from the data
    reason: >-
      A model can fit its training rows by memorising them. Only unseen rows show whether it
      generalises.
