topic: roc
questions:
  - id: false-positive-rate
    question: At one threshold TP = 6, FP = 2, FN = 4 and TN = 8. What is the false positive rate?
    answer: 0.2
    wrong: [0.1, 0.25, 0.8]
    reason: FP/(FP + TN) = 2/10. It divides by the negative rows.
  - id: area
    question: From the highest score down, four rows are positive, negative, positive and negative. What is the AUC?
    answer: 0.75
    wrong: [0.25, 0.5, 1]
    reason: Of the 4 pairs of a positive and a negative row, the positive scores higher in 3.
  - id: reversed
    question: A classifier has an AUC of 0.2. What is the AUC once the order of its scores is reversed?
    answer: 0.8
    wrong: [-0.2, 0.2, 0.5]
    reason: Each pair that was ranked wrongly is now ranked rightly, so it is 1 − 0.2.
  - id: trapezium
    question: A ROC curve goes straight from (0.2, 0.4) to (0.6, 0.8). What is the area under that part?
    answer: 0.24
    wrong: [0.32, 0.48, 0.6]
    reason: The width is 0.4 and the mean height is 0.6, so it is 0.24.
  - id: lower-threshold
    question: The threshold is lowered past one negative row. How does the ROC curve move?
    answer: One step to the right
    wrong: [One step up, One step to the left, One step along the diagonal]
    reason: That row becomes a false positive, so FPR rises and TPR stays the same.
  - id: meaning-of-area
    question: What does an AUC of 0.9 say?
    answer: A positive outscores a negative in 90% of pairs
    wrong:
      - 90% of the rows are classified correctly
      - 90% of the positive rows are found
      - The best threshold is a score of 0.9
    reason: The area measures the ranking. Accuracy and recall each depend on one threshold.
  - id: perfect
    question: Which point does the ROC curve of a perfect classifier pass through?
    answer: The top left corner
    wrong: [The bottom right corner, The centre of the square, The middle of the right edge]
    reason: At (0, 1) it has found every positive row, with no false alarm.
  - id: doubled
    question: Every score is doubled. What happens to the area under the ROC curve?
    answer: It stays as it was
    wrong: [It is doubled, It is halved, It moves nearer to a half]
    reason: The order of the rows is the same, so the curve has the same points.
