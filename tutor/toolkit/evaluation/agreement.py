"""Scoring clusters against classes: Rand, adjusted Rand, purity, Jaccard and entropy.

A pair of points is TP if it shares a cluster and a class, FP if only a cluster, FN if only a class,
and TN if neither. The contingency table has a row for each cluster and a column for each class.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.toolkit.method import Slip
from tutor.toolkit.partition import braced, left_out
from tutor.toolkit.space import rows_of
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Column, Lines, lines
from tutor.working.entries import Axis, Labels, Numbers
from tutor.working.expressions import (
    At,
    Called,
    Dim,
    Expr,
    Known,
    greatest,
    log2,
    mean,
    same,
    some,
    total,
    worked_out,
)
from tutor.working.formula import Formula, Word, chain, joined, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Role, Text, counted, say
from tutor.working.quantities import Quantity, Unless, recorded, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .cross_table import cross_count, with_totals

MEANINGS = {
    "TP": "the same cluster and the same class",
    "FP": "the same cluster but different classes",
    "FN": "different clusters but the same class",
    "TN": "different clusters and different classes",
}
KINDS = tuple(MEANINGS)
_ASKS = {
    "all pairs": "the number of pairs of points",
    "same cluster": "the number of pairs that share a cluster",
    "same class": "the number of pairs that share a class",
    **{kind: f"{kind}, the number of pairs in {meaning}" for kind, meaning in MEANINGS.items()},
}
MOST_COUNTS = 4_000_000
MOST_COLUMNS = 12
# With no more points than this, every pair is listed.
FEW_POINTS = 7


class Counts(NamedTuple):
    """How many pairs there are of each kind, and in all."""

    tp: Known
    fp: Known
    fn: Known
    tn: Known
    pairs: Known


class Comparison(NamedTuple):
    """Each point's place among the `classes` (actual) and among the `clusters` (predicted).

    If they come `from_counts`, the contingency table is given and the points have no names.
    """

    rows: Axis
    classes: Sequence[str]
    actual: Ints
    clusters: Sequence[str]
    predicted: Ints
    by_pair: bool
    from_counts: bool = False


def agreement(data: Data, clusters: Ints, sheet: Sheet) -> None:
    """The last step of any clustering whose data has classes. Cluster −1 is noise."""
    names, is_noise = [str(n + 1) for n in range(int(clusters.max()) + 1)], clusters < 0
    predicted = np.where(is_noise, len(names), clusters)
    if is_noise.any():
        names.append("noise")
    with sheet.step("Agreement with the known classes", "agreement"):
        if len(clusters) < 2:
            sheet.show(_said, "One point makes no pair, so there is no Rand index.", "note")
        elif len(names) * len(data.classes) > MOST_COUNTS:
            words = "There is no Rand index: its table would be past the limit of"
            sheet.show(_said, f"{words} {MOST_COUNTS:,} cells.", "note")
        else:
            if is_noise.any():
                sheet.show(_said, "The noise points count as one more cluster here.", "note")
            few = len(clusters) <= FEW_POINTS
            problem = Comparison(rows_of(data), data.classes, data.labels, names, predicted, few)
            score(problem, sheet, after_clustering=True)


def score(problem: Comparison, sheet: Sheet, after_clustering: bool = False) -> None:
    """After a clustering, the steps are no lines of its algorithm, and the last two are extras."""

    def step(title: str, line: int) -> AbstractContextManager[None]:
        return sheet.step(title, line=0 if after_clustering else line)

    if problem.from_counts:
        cells = contingency(problem, sheet)
        with sheet.step("Data"):
            sheet.show(_contingency_table, problem, cells.value)
    else:
        with step("The contingency table", 1):
            cells = contingency(problem, sheet)
            sheet.show(_said, "Count the points of each class in each cluster.")
            sheet.show(_contingency_table, problem, cells.value)
    with step("Sort the pairs", 2):
        if problem.by_pair:
            counts = by_pair(problem.rows, problem.actual, problem.predicted, sheet)
        else:
            counts = by_table(cells.value, sheet)
    n = Known("n", len(problem.actual))
    with step("The Rand index", 3):
        rand = rand_index(counts, sheet)
    with step("The adjusted Rand index", 4):
        adjusted = adjusted_rand(counts, sheet)
    with step("Purity", 5):
        pure = purity(cells, n, sheet)
    sheet.conclude(_answer, rand, adjusted, pure)
    extra = {"marks": 0, "if_asked": 1.5, "idle": after_clustering, "least": 0, "generic": False}
    with step("The Jaccard index", 6):
        index = jaccard(counts, sheet, **extra)
    with step("Entropy", 7):
        bits = entropy(cells, n, sheet, **extra)
    if not bits.entry.idle:
        words = "The Jaccard index is #, and the entropy # bits."
        sheet.conclude(lambda _: [say(words, result(float(index), [1]), float(bits))])


def contingency(problem: Comparison, sheet: Sheet) -> Quantity:
    cluster, label = Dim(problem.clusters), Dim(problem.classes)
    cells = sheet.apply(cross_count, problem.predicted, problem.actual, len(cluster), len(label))

    def why(row: int, column: int) -> Text:
        points, name = counted(int(cells[row, column]), "point"), problem.classes[column]
        return say("Cluster # has # of class #.", problem.clusters[row], points, name)

    entry = Numbers(
        key="table",
        value=cells,
        axes=(cluster.axis, label.axis),
        exact=True,
        least=0,
        marks=float(not problem.from_counts),
        ask="how many points of each class are in each cluster",
        rule=say("Each point adds 1 to the cell in its cluster's row and its class's column."),
        why=why,
    )
    return recorded(sheet, "", entry, cluster, label)


def by_pair(rows: Axis, actual: Ints, predicted: Ints, sheet: Sheet) -> Counts:
    first, second = np.triu_indices(len(actual), 1)
    pairs = list(zip(first.tolist(), second.tolist()))
    same_cluster = predicted[first] == predicted[second]
    found = sheet.apply(kind_of, same_cluster, actual[first] == actual[second])

    def why(pair: int) -> Text:
        kind = KINDS[found[pair]]
        return say("# and # are in #: #.", *map(rows.label, pairs[pair]), MEANINGS[kind], kind)

    def number_of(kind: str, count: int) -> Quantity:
        rule = say("Count the pairs of that kind in the table.")
        why = partial(say, "The table has # of kind #.", counted(count, "pair"), kind)
        return _count(sheet, kind, Known("", count), rule=rule, why=why)

    entry = Labels(
        key="pairs",
        value=found,
        rows=Axis([f"{rows.names[a]} {rows.names[b]}" for a, b in pairs], members=pairs, base=rows),
        among=Axis(KINDS),
        ask="whether each pair is TP, FP, FN or TN",
        rule=say("P means the same cluster and N different ones; T means that the classes agree."),
        why=why,
    )
    kinds = sheet.record(entry)
    tp, fp, fn, tn = map(number_of, KINDS, np.bincount(kinds, minlength=4).tolist())
    counts = Counts(tp, fp, fn, tn, Known('"all pairs"', len(pairs)))
    sheet.show(_pairs_table, rows, pairs, kinds, counts)
    return counts


def kind_of(same_cluster: Bools, same_class: Bools) -> Ints:
    """Positions among TP, FP, FN and TN."""
    return np.where(same_cluster, 0, 2) + np.where(same_class, 0, 1)


def by_table(cells: Floats, sheet: Sheet) -> Counts:
    def within(key: str, sizes: Floats, rule: str) -> Quantity:
        pairs = Known("", sheet.apply(pairs_among, sizes).sum())
        why = partial(_pairs_worked, key, sizes, float(pairs))
        return _count(sheet, key, pairs, rule=math(rule), why=why)

    def remainder(key: str, expr: Expr) -> Quantity:
        return _count(sheet, key, expr, name=lambda: chain(key, expr.written()))

    pairs = within("all pairs", cells.sum(keepdims=True), "C(n, 2) = {n(n − 1)}/2")
    same_cluster = within("same cluster", cells.sum(axis=1), 'Σ C("row total", 2)')
    same_class = within("same class", cells.sum(axis=0), 'Σ C("column total", 2)')
    tp = within("TP", cells, 'Σ C("cell", 2)')
    fp, fn = map(remainder, ("FP", "FN"), sheet.apply(disagreements, same_cluster, same_class, tp))
    tn = remainder("TN", pairs - tp - fp - fn)
    sheet.show(_pairs_counted, [pairs, same_cluster, same_class], [tp, fp, fn, tn])
    return Counts(tp, fp, fn, tn, pairs)


def pairs_among(sizes: Floats) -> Floats:
    return sizes * (sizes - 1) / 2


def disagreements(same_cluster: Expr, same_class: Expr, tp: Expr) -> tuple[Expr, Expr]:
    """FP and FN. A mistake in one is made in both."""
    return same_cluster - tp, same_class - tp


def _count(sheet: Sheet, key: str, expr: Expr, **entry: Any) -> Quantity:
    entry |= {"key": key, "ask": _ASKS[key], "exact": True, "least": 0, "marks": 0.5}
    return work(sheet, f'"{key}"', expr, generic=False, few=0, **entry)


def _pairs_table(
    view: View, rows: Axis, pairs: list[tuple[int, int]], kinds: Ints, counts: Counts
) -> Iterator[Block]:
    size, count = len(rows.names), len(pairs)
    worked = math("C(#, 2) = {#·#}/2 = #", size, size, size - 1, count)
    yield say("# make # #.", counted(size, "point"), worked, "pairs" if count > 1 else "pair")
    yield table(
        view,
        count,
        field("Pair", lambda n: braced(rows, list(pairs[n]))),
        field("Same cluster?", lambda n: "yes" if KINDS[kinds[n]] in ("TP", "FP") else "no"),
        field("Same class?", lambda n: "yes" if KINDS[kinds[n]] in ("TP", "FN") else "no"),
        field("Kind", lambda n: KINDS[kinds[n]]),
    )
    yield Lines([(chain(kind, float(n)), Word(MEANINGS[kind])) for kind, n in zip(KINDS, counts)])


def _pairs_worked(key: str, sizes: Floats, pairs: float) -> Formula:
    """TP = C(5, 2) + C(4, 2) = 10 + 6 = 16"""
    groups = sizes[sizes > 1]
    terms = some(range(len(groups)), lambda n: math("C(#, 2)", groups[n]))
    if len(groups) == 1:
        return chain(key, *terms, math("{#·#}/2", groups[0], groups[0] - 1), pairs)
    stages = [joined(" + ", each) for each in (terms, pairs_among(groups)) if terms]
    return chain(key, *stages, pairs)


def _pairs_counted(view: View, *groups: list[Quantity]) -> Iterator[Block]:
    yield say(
        "A group of $n$ points holds $C(n, 2) = {n(n − 1)}/2$ pairs. Pairs in the same cluster "
        "come from the row totals, and those in the same class from the column totals. TP pairs "
        "share both, so they come from the cells."
    )
    for counts in groups:
        yield lines(*(count.why() for count in counts))


def rand_index(counts: Counts, sheet: Sheet) -> Quantity:
    tp, _, _, tn, pairs = counts
    only_tp = "That counts only the TP pairs. Pairs that both keep apart agree too."
    jaccard = "That is TP/(TP + FP + FN), the Jaccard index. The Rand index counts TN as well."
    others = "That is the share of FP and FN pairs. The Rand index is the share that agree."
    sheet.show(_said, "The clusters and the classes agree on the TP pairs and the TN pairs.")
    return work(
        sheet,
        "Rand",
        (tp + tn) / pairs,
        answer="rand",
        ask="the Rand index",
        predict="What is the Rand index?",
        mistakes=lambda: [
            Mistake("TN left out", only_tp, tp / pairs),
            Mistake("Jaccard for Rand", jaccard, tp / (pairs - tn)),
            Mistake("disagreements counted", others, 1 - (tp + tn) / pairs),
        ],
        generic=False,
        rivals=1,
        least=0,
        marks=3,
    )


def adjusted_rand(counts: Counts, sheet: Sheet) -> Quantity:
    tp, fp, fn, tn, pairs = counts
    same_cluster, same_class = Called("", tp + fp, stage=1), Called("", tp + fn, stage=1)
    sheet.show(_said, "Random clusters of these sizes would have $E$ TP pairs on average.")
    chance = same_cluster * same_class / pairs
    ask = "E, the number of TP pairs that chance would give"
    e = work(sheet, "E", chance, key="expected", ask=ask, stages=[0], least=0, marks=0.5)
    most = (same_cluster + same_class) / 2
    m = worked_out(most, "M")
    index = (tp - e) / (m - e)
    # Both are one group, or both all single points: chance could not do otherwise.
    trivial = Known("", float(fp) == float(fn) == 0 and 0 in (float(tp), float(tn)))
    perfect = "$ARI = 0/0$ here. The clusters are the classes, so it is taken to be 1."
    whole = "That is (TP − E)/M. Take E from the denominator as well."
    ari = work(
        sheet,
        "ARI",
        index,
        answer="adjusted_rand",
        ask="the adjusted Rand index",
        rule=math('ARI = #", where "M = #', index.written(), most.written()),
        unless=[Unless(trivial, 1, perfect)],
        mistakes=lambda: [Mistake("chance not taken from the maximum", whole, (tp - e) / m)],
        stages=[0],
        rivals=1,
        marks=1.5,
        few=0,
    )
    sheet.show(_adjusted_worked, most, ari)
    return ari


def purity(cells: Quantity, n: Known, sheet: Sheet) -> Quantity:
    cluster, label = cells.dims
    largest = worked_out(greatest(cells, label), ' "largest count in each row"')
    by_class = "That takes the largest count of each class. Take the largest of each cluster."
    averaged = "That is the plain mean of the clusters' purities. A larger cluster weighs more."
    words = "Each cluster scores the points of its largest class in the contingency table."
    sheet.show(_said, words)
    return work(
        sheet,
        "purity",
        total(largest, cluster) / n,
        answer="purity",
        ask="the purity",
        mistakes=lambda: [
            Mistake("purity by class", by_class, total(greatest(cells, cluster), label) / n),
            Mistake("purities averaged", averaged, mean(largest / total(cells, label), cluster)),
        ],
        generic=False,
        rivals=1,
        least=0,
        marks=1.5,
    )


def jaccard(counts: Counts, sheet: Sheet, **entry: Any) -> Quantity:
    tp, fp, fn, tn, pairs = counts
    together = tp + fp + fn
    apart = "No pair shares a cluster or a class, so the Jaccard index is 0/0. It is taken to be 1."
    rand = "That is the Rand index. The Jaccard index leaves the TN pairs out."
    of_all = "That divides by all the pairs. Leave the TN pairs out of the denominator too."
    distance = "That is the Jaccard distance, which is 1 minus the index."
    sheet.show(_said, "This leaves out the TN pairs, which both keep apart.")
    return work(
        sheet,
        "Jaccard",
        tp / together,
        answer="jaccard",
        ask="the Jaccard index",
        unless=[Unless(same(together, 0), 1, apart)],
        mistakes=lambda: [
            Mistake("Rand for Jaccard", rand, (tp + tn) / pairs),
            Mistake("divided by all pairs", of_all, tp / pairs),
            Mistake("distance for the Jaccard index", distance, (fp + fn) / together),
        ],
        rivals=1,
        **entry,
    )


def entropy(cells: Quantity, n: Known, sheet: Sheet, **entry: Any) -> Quantity:
    cluster, label = cells.dims
    size = worked_out(total(cells, label), ' "size"')
    pure = same(greatest(cells, label), size)

    def fraction(at: At) -> Formula:
        return math("{#}/{#}", cells.cell(at), size.cell(at))

    def minus_p_log_p(p: Expr) -> Expr:
        return -total(p * log2(p), label, where=cells)

    p = Known("p", (cells / size).value, cluster, label, shown=fraction)
    bits = minus_p_log_p(p)
    base = "That uses {} logarithms. Entropy in bits uses log₂."
    of_all = "That divides each count by all the points. Divide it by the size of its cluster."
    sheet.show(_said, "In a cluster, $p$ is each class's share. A share of 0 adds nothing.")
    h = work(
        sheet,
        "H",
        bits,
        key="cluster entropy",
        ask="each cluster's entropy, in bits",
        rule=math("H = −Σp·log_2(p)"),
        unless=[Unless(pure, 0, "$H(#) = #$, as the cluster mixes no classes.")],
        mistakes=lambda: [
            Mistake("natural logarithm", base.format("natural"), bits * np.log(2)),
            Mistake("logarithm to base 10", base.format("base 10"), bits * np.log10(2)),
            Mistake("minus sign lost", "The sum is negative. The entropy is minus it.", -bits),
            Mistake("share of all the points", of_all, minus_p_log_p(cells / n)),
        ],
        stages=(0, 2),
        few=FEW_POINTS,
        **entry,
    )
    averaged = "That is the plain mean of the clusters' entropies. A larger cluster weighs more."
    added = "That adds the clusters' entropies. Weight each by its share of the points."
    by_class = "That is how each class spreads over the clusters. Take the classes in each cluster."

    def mistakes() -> Iterator[Mistake]:
        yield Mistake("entropies averaged", averaged, mean(h, cluster))
        yield Mistake("entropies added", added, total(h, cluster))
        terms = cells * log2(total(cells, cluster) / cells)
        yield Mistake("entropy by class", by_class, total(total(terms, label, cells), cluster) / n)

    sheet.show(_said, "Weight each cluster by its size. Lower is better: 0 means all are pure.")
    return work(
        sheet,
        "entropy",
        total(size * h.called("{H}"), cluster) / n,
        answer="entropy",
        ask="the entropy of the clustering, in bits",
        mistakes=mistakes,
        stages=(0, -1),
        **entry,
    )


def _said(view: View, words: str, role: Role = "plain") -> Iterator[Text]:
    yield say(words, role=role)


def _contingency_table(view: View, problem: Comparison, cells: Floats) -> Iterator[Block]:
    shown = problem.classes[: max(MOST_COLUMNS, view.first_rows)]
    heads = [Column(name, over="Class", tint=n) for n, name in enumerate(shown)]
    yield with_totals(view, cells, "Cluster", lambda row: problem.clusters[row], heads)
    yield from left_out(len(problem.classes) - len(shown), "class", "classes")


def _adjusted_worked(view: View, most: Expr, ari: Quantity) -> Iterator[Block]:
    rule, worked = view.worked(ari.entry).rows
    yield lines(*rule, chain(math("M"), most.written({}), most.value), *worked)


def _answer(view: View, *scores: Quantity) -> Iterator[Text]:
    words = "The Rand index is #, the adjusted Rand index # and the purity #."
    yield say(words, *(result(float(each), [1]) for each in scores))


_SWAPPED = "FP and FN swapped", "That swaps FP and FN. An FP pair shares a cluster but not a class."
# The mistakes in counting. Those in a score stand beside its formula.
SLIPS = (
    Slip(*_SWAPPED, kind_of, lambda cluster, kind: kind_of(kind, cluster)),
    Slip(*_SWAPPED, disagreements, lambda cluster, kind, tp: disagreements(kind, cluster, tp)),
    Slip(
        "TP not taken away",
        "That counts every pair that shares a cluster, or a class. Take the TP pairs away.",
        disagreements,
        lambda cluster, kind, _: (cluster, kind),
    ),
    Slip(
        "each pair counted twice",
        "That is n(n − 1), which counts each pair in both orders. Halve it.",
        pairs_among,
        lambda sizes: 2 * pairs_among(sizes),
    ),
    Slip(
        "a point paired with itself",
        "That is n(n + 1)/2. A group of n points holds n(n − 1)/2 pairs.",
        pairs_among,
        lambda sizes: pairs_among(sizes + 1),
    ),
    Slip(
        "table turned round",
        "That has a row for each class. Here each row is a cluster.",
        cross_count,
        lambda *arguments: cross_count(*arguments).T,
        when=lambda p: len(p.classes) == len(p.clusters) and not p.from_counts,
    ),
)
