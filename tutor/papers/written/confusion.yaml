questions:
  - id: written/confusion-explain
    form: explain
    question: Explain the confusion matrix, with an example.
    points:
      - It is a table that counts the test rows for each pairing of actual and predicted class. [1]
      - A true positive (TP) is a positive row that is predicted positive. [0.5]
      - A true negative (TN) is a negative row that is predicted negative. [0.5]
      - A false positive (FP) is a negative row that is predicted positive. [0.5]
      - A false negative (FN) is a positive row that is predicted negative. [0.5]
      - The right predictions lie on the diagonal, and their share of the total is the accuracy. [1]
    example: confusion-screening

  - id: written/confusion-accuracy
    form: explain
    question: Why can accuracy mislead when one class is rare? Explain, with an example.
    points:
      - Accuracy counts every row alike, so the common class mostly decides it. [1]
      - >-
        A classifier that always predicts the common class has high accuracy, but finds no rare
        case. [1]
      - Recall shows what share of the rare, positive cases is found. [1]
      - Precision shows what share of the positive predictions is right. [1]
    example: confusion-screening

  - id: written/confusion-scores
    form: define
    question: Define accuracy, precision, recall, specificity and the F1 score.
    points:
      - >-
        Accuracy is the share of all predictions that are right,
        $\frac{\text{TP} + \text{TN}}{\text{TP} + \text{TN} + \text{FP} + \text{FN}}$. [1]
      - >-
        Precision is the share of predicted positives that are really positive,
        $\frac{\text{TP}}{\text{TP} + \text{FP}}$. [1]
      - >-
        Recall is the share of real positives that are found,
        $\frac{\text{TP}}{\text{TP} + \text{FN}}$. [1]
      - >-
        Specificity is the share of real negatives that are predicted negative,
        $\frac{\text{TN}}{\text{TN} + \text{FP}}$. [1]
      - 'F1 is the harmonic mean of precision $P$ and recall $R$, $\frac{2PR}{P + R}$. [1]'

  - id: written/confusion-precision-recall
    form: compare
    question: Compare precision and recall. When does each matter more?
    points:
      - >-
        Precision divides the true positives by the predicted positives. Recall divides them by the
        real positives. [1]
      - Precision matters more when a false alarm is costly, as in a spam filter. [1]
      - Recall matters more when a miss is costly, as in screening for a disease. [1]
      - >-
        A lower threshold calls more rows positive. That cannot lower recall, but often lowers
        precision. [1]
