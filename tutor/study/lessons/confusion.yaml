title: The confusion matrix
summary: Score a classifier by accuracy, precision, recall and F1
example: confusion-screening

before:
  - heading: The idea
    body:
      - >-
        Test a classifier on rows that it was not trained on, and count each pairing of actual class
        and predicted class. That table is the confusion matrix. The right answers lie on its
        diagonal, and the other cells show what is mistaken for what.
      - Call the class that you are looking for positive. There are then four kinds of result.
      - table:
          - ["", Predicted positive, Predicted negative]
          - [Actually positive, true positive (TP), false negative (FN)]
          - [Actually negative, false positive (FP), true negative (TN)]
    terms:
      true positive, true negative: A row rightly predicted to be positive, or rightly negative.
      false positive: A negative row that is predicted to be positive, a false alarm.
      false negative: A positive row that is predicted to be negative, a miss.

  - heading: The formulas
    body:
      - name: Scores
        rule: [accuracy, precision, recall, specificity, f1]
        of: confusion-screening
        where:
          TP, FN: the real positives that were called positive, and negative
          TN, FP: the real negatives that were called negative, and positive
          accuracy: the share of all the predictions that were right
          precision: the share of those called positive that really are
          recall: the share of the real positives that were found
          specificity: the share of the real negatives that were called negative
          '"F1"': the harmonic mean of precision and recall; high only if both are
      - >-
        A score whose denominator is 0 is undefined. Say so; do not write 0. But F1 also equals
        ${2·TP}/{2·TP + FP + FN}$, so when TP is 0 and there are errors, it is usually given as 0.
    terms:
      accuracy: The share of all the predictions that are right.
      precision: The share of the rows predicted positive that really are positive.
      recall, sensitivity: The share of the really positive rows that are predicted positive.
      specificity: The share of the really negative rows that are predicted negative.
      F1 score, F1, F-measure: The harmonic mean of precision and recall.

after:
  - heading: Where the predictions come from
    body:
      - >-
        Hold some rows back, train on the others, and compare each prediction with the class that
        the row really has.
      - {show: nearest-centroid-tested, as: The queries are the rows held back, with: picture}

  - heading: Which score to trust
    body:
      - >-
        When a class is rare, accuracy misleads: a test that never finds a rare disease is nearly
        always right. Watch recall when a miss is costly, and precision when a false alarm is.
      - >-
        With more than two classes, take each in turn as the positive one. The plain mean of those
        scores is the macro average.
    terms:
      macro average: The plain mean of a score over the classes, each taken in turn as positive.

mistakes:
  - Exchanging precision and recall. Precision divides by the predicted positives.
  - Reading the table the wrong way round. Books differ, so check which side is actual.
  - Taking the plain mean of precision and recall for F1.
  - Scoring on the rows that the classifier was trained on.
strengths:
  - It shows which errors are made as well as how many, for any classifier.
weaknesses:
  - Precision, recall and F1 depend on which class is positive, and ignore the true negatives.
uses:
  - Judging medical tests, spam filters and search results, and choosing between models.
next:
  tutor practice confusion: work a fresh problem
  tutor explain "train and test": see where the predictions come from
