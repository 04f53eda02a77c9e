title: Cross-validation in three folds
question: >-
  Cut the eggs, in order, into 3 folds. Test a nearest-centroid classifier on each fold, trained on
  the other two, and give the mean accuracy.
method: nearest-centroid
folds: 3
columns: [Length, Width, Bird]
data:
  A: [2, 1, wren]
  B: [7, 5, crow]
  C: [5, 4, wren]
  D: [8, 6, crow]
  E: [3, 2, wren]
  F: [4, 3, crow]
  G: [1, 2, wren]
  H: [6, 7, crow]
