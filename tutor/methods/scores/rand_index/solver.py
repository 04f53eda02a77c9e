"""Agreement between clusters and classes, counted over the pairs of points.

A pair is TP if it shares a cluster and a class, FP if only a cluster, FN if only a class, and TN
if neither. The contingency table has a row for each cluster and a column for each class.
"""

import numpy as np

from tutor.problem.data import Data
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.sheet import Sheet

from . import entries, layout
from .counts import Counts, pairs_among
from .labellings import cross_count
from .problem import MOST_COUNTS, Comparison, with_classes


def algorithm(_: Comparison) -> list[str]:
    return [
        "Count the points of each class in each cluster.",
        "Sort the pairs of points into TP, FP, FN and TN.",
        "The Rand index is the share of pairs that are TP or TN.",
        "Adjust it for what chance alone would give.",
        "Purity is the share of points in their cluster's largest class.",
    ]


def solve(problem: Comparison, sheet: Sheet) -> None:
    with sheet.step("Data"):
        sheet.show(layout.data, problem)
    score(problem, sheet)


def agreement(data: Data, clusters: Ints, sheet: Sheet) -> None:
    """The last step of any clustering whose data has classes. Cluster −1 is noise."""
    problem = with_classes(data, clusters)
    with sheet.step("Agreement with the known classes", "agreement"):
        if len(clusters) < 2 or len(problem.clusters) * len(problem.classes) > MOST_COUNTS:
            sheet.show(layout.unscored, problem)
            return
        if (clusters < 0).any():
            sheet.show(layout.noise)
        score(problem, sheet, lines=False)


def score(problem: Comparison, sheet: Sheet, lines: bool = True) -> None:
    size = len(problem.actual)
    with sheet.step("The contingency table", line=1 * lines):
        table = sheet.record(entries.table(problem, sheet.apply(contingency, problem)))
        sheet.show(layout.contingency, problem, table)
    with sheet.step("Sort the pairs", line=2 * lines):
        counts = by_pair(problem, sheet) if problem.by_pair else by_table(table, sheet)
    with sheet.step("The Rand index", line=3 * lines):
        rand = sheet.record(entries.rand(counts, sheet.apply(rand_index, counts)))
        sheet.show(layout.rand)
    with sheet.step("The adjusted Rand index", line=4 * lines):
        expected = sheet.record(entries.expected(counts, by_chance(counts)))
        adjusted = sheet.apply(adjusted_rand, counts, expected)
        adjusted = sheet.record(entries.adjusted(counts, expected, adjusted))
        sheet.show(layout.adjusted, counts)
    with sheet.step("Purity", line=5 * lines):
        pure = sheet.record(entries.purity(table, size, sheet.apply(purity, table, size)))
        sheet.show(layout.purity)
    sheet.conclude(layout.answer, rand, adjusted, pure)


def contingency(problem: Comparison) -> Floats:
    shape = len(problem.clusters), len(problem.classes)
    return cross_count(problem.predicted, problem.actual, *shape)


def by_pair(problem: Comparison, sheet: Sheet) -> Counts:
    first, second = np.triu_indices(len(problem.actual), 1)
    same_cluster = problem.predicted[first] == problem.predicted[second]
    same_class = problem.actual[first] == problem.actual[second]
    kinds = sheet.apply(kind_of, same_cluster, same_class)
    pairs = list(zip(first.tolist(), second.tolist()))
    kinds = sheet.record(entries.pair_kinds(problem, pairs, kinds))
    found = np.bincount(kinds, minlength=4).astype(float)
    tp, fp, fn, tn = (sheet.record(entries.tallied(n, found[n])) for n in range(4))
    counts = Counts(tp, fp, fn, tn, len(pairs))
    sheet.show(layout.pairs, problem, pairs, kinds, counts)
    return counts


def by_table(table: Floats, sheet: Sheet) -> Counts:
    def within(key: str, sizes: Floats) -> float:
        pairs = float(sheet.apply(pairs_among, sizes).sum())
        return sheet.record(entries.pairs_within(key, sizes, pairs))

    every = within("all pairs", table.sum(keepdims=True))
    same_cluster = within("same cluster", table.sum(axis=1))
    same_class = within("same class", table.sum(axis=0))
    tp = within("TP", table)
    wrong = sheet.apply(disagreements, same_cluster, same_class, tp)
    fp = sheet.record(entries.remainder("FP", wrong[0], "same cluster", same_cluster, TP=tp))
    fn = sheet.record(entries.remainder("FN", wrong[1], "same class", same_class, TP=tp))
    tn = every - tp - fp - fn
    tn = sheet.record(entries.remainder("TN", tn, "all pairs", every, TP=tp, FP=fp, FN=fn))
    sheet.show(layout.counted_pairs)
    return Counts(tp, fp, fn, tn, every)


def kind_of(same_cluster: Bools, same_class: Bools) -> Ints:
    """Positions among TP, FP, FN and TN."""
    return np.where(same_cluster, 0, 2) + np.where(same_class, 0, 1)


def disagreements(same_cluster: float, same_class: float, tp: float) -> tuple[float, float]:
    """FP and FN."""
    return same_cluster - tp, same_class - tp


def rand_index(counts: Counts) -> float:
    return float(np.divide(counts.tp + counts.tn, counts.pairs))


def by_chance(counts: Counts) -> float:
    return float(np.divide(counts.same_cluster * counts.same_class, counts.pairs))


def adjusted_rand(counts: Counts, expected: float) -> float:
    if counts.trivial:
        return 1.0
    return float(np.divide(counts.tp - expected, counts.most - expected))


def purity(table: Floats, size: int) -> float:
    return float(table.max(axis=1).sum() / size)
