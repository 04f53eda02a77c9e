"""Sorting the pairs of points into four kinds: pair by pair, or from the contingency table."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.method import Slip
from tutor.toolkit.partition import braced
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Lines, lines
from tutor.working.entries import Axis, Labels
from tutor.working.expressions import Expr, Known, some
from tutor.working.formula import Formula, Word, chain, joined, math
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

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


class Counts(NamedTuple):
    """How many pairs there are of each kind, and in all."""

    tp: Known
    fp: Known
    fn: Known
    tn: Known
    pairs: Known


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


_SWAPPED = "FP and FN swapped", "That swaps FP and FN. An FP pair shares a cluster but not a class."
PAIR_SLIPS = (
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
)
