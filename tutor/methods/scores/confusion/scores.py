"""Counting results, and scoring them. TP, FN, FP and TN are true and false positives and negatives.

Each is an array, with a count for every class that is taken as the positive one.
"""

from typing import NamedTuple

import numpy as np

from tutor.methods.scores.rand_index.labellings import cross_count
from tutor.working.arrays import Floats, Ints


class Outcomes(NamedTuple):
    tp: Floats
    fn: Floats
    fp: Floats
    tn: Floats


def tabulate(actual: Ints, predicted: Ints, classes: int) -> Floats:
    """A row for each actual class, and a column for each predicted one."""
    return cross_count(actual, predicted, classes, classes)


def outcomes(counts: Floats) -> Outcomes:
    tp = counts.diagonal()
    fn, fp = counts.sum(axis=1) - tp, counts.sum(axis=0) - tp
    return Outcomes(tp, fn, fp, counts.sum() - tp - fn - fp)


def accuracy(right: Floats, total: float) -> float:
    """`right` is the matrix's diagonal."""
    return float(right.sum() / total)


def precision(found: Outcomes) -> Floats:
    return found.tp / (found.tp + found.fp)


def recall(found: Outcomes) -> Floats:
    return found.tp / (found.tp + found.fn)


def specificity(found: Outcomes) -> Floats:
    return found.tn / (found.tn + found.fp)


def f1(found: Outcomes, precisions: Floats, recalls: Floats) -> Floats:
    """Where the harmonic mean is 0/0, the equivalent form in counts may still have a value."""
    by_counts = 2 * found.tp / (2 * found.tp + found.fp + found.fn)
    both = precisions + recalls
    return np.where(both > 0, 2 * precisions * recalls / both, by_counts)


def macro_average(scores: Floats, sizes: Floats) -> float:
    """Every class counts alike, whatever its size. An undefined score is left out."""
    return float(np.nanmean(scores))
