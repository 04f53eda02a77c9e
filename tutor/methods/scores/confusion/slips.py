"""Known mistakes in scoring a classifier."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats

from .scores import Outcomes, accuracy, f1, macro_average, outcomes, precision, recall, tabulate

_EXCHANGED = "precision and recall exchanged"


def _or_zero(rule: Callable[[Outcomes], Floats], found: Outcomes) -> Floats:
    return np.nan_to_num(rule(found))


SLIPS = (
    Slip(
        "matrix transposed",
        "That has the predicted classes as rows, as some books do. Here the rows are the actual "
        "classes.",
        tabulate,
        lambda actual, predicted, classes: tabulate(predicted, actual, classes),
    ),
    Slip(
        "FP and FN exchanged",
        "That exchanges the two errors. A false positive was predicted positive, but is not.",
        outcomes,
        lambda counts: outcomes(counts.T),
    ),
    *(
        Slip(
            "0 for undefined",
            "scikit-learn reports 0 here, with a warning. On paper, 0/0 has no value.",
            rule,
            partial(_or_zero, rule),
        )
        for rule in (precision, recall)
    ),
    Slip(
        _EXCHANGED,
        "That is the recall. Precision divides by the rows predicted positive, TP + FP.",
        precision,
        recall,
    ),
    Slip(
        _EXCHANGED,
        "That is the precision. Recall divides by the rows that are positive, TP + FN.",
        recall,
        precision,
    ),
    *(
        Slip(
            "divided by all the rows",
            f"That divides TP by the number of all the rows. Divide it by TP + {error}.",
            rule,
            lambda found: found.tp / sum(found),
        )
        for rule, error in ((precision, "FP"), (recall, "FN"))
    ),
    Slip(
        "error rate for accuracy",
        "That is the share of wrong predictions. Accuracy is the share of right ones.",
        accuracy,
        lambda right, total: 1 - accuracy(right, total),
    ),
    Slip(
        "true negatives left out",
        "That counts the right predictions of one class only. Add up the whole diagonal.",
        accuracy,
        lambda right, total: accuracy(right[:1], total),
    ),
    Slip(
        "plain mean for F1",
        "That is the plain mean of precision and recall. F1 is their harmonic mean.",
        f1,
        lambda _, precisions, recalls: (precisions + recalls) / 2,
    ),
    Slip(
        "F1 not doubled",
        "That is half of F1: the 2 above the line is missing.",
        f1,
        lambda *arguments: f1(*arguments) / 2,
    ),
    Slip(
        "weighted for macro average",
        "That weighs each class by its size. The macro average is the plain mean.",
        macro_average,
        lambda scores, sizes: float(np.nansum(scores * sizes) / sizes.sum()),
    ),
)
# The same, for a classifier whose problem has a `holdout`.
WHEN_TESTED = tuple(slip._replace(when=lambda problem: bool(problem.holdout)) for slip in SLIPS)
