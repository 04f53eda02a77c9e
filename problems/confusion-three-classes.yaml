title: Macro averages over three classes
question: >-
  Each row of this confusion matrix is an actual class. Find the accuracy, and the macro averages
  of precision, recall and F1.
method: confusion
classes: [cat, dog, fox]
counts:
  - [8, 1, 1]
  - [2, 6, 2]
  - [0, 1, 4]
