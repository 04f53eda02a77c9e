"""The working of the Rand index, as it is shown."""

from collections.abc import Iterator, Sequence

from tutor.toolkit.partition import braced
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, Table, lines
from tutor.working.formula import Word, chain, math, result
from tutor.working.prose import Text, counted, say
from tutor.working.view import View

from .counts import KINDS, Counts
from .entries import MEANINGS
from .problem import MOST_COUNTS, Comparison

MOST_COLUMNS = 12


def data(view: View, problem: Comparison) -> Iterator[Block]:
    shown = view.sample(len(problem.actual))
    rows = [
        [
            problem.rows.label(row),
            Cell(problem.classes[problem.actual[row]], tint=int(problem.actual[row])),
            problem.clusters[problem.predicted[row]],
        ]
        for row in shown
    ]
    columns = [Column("Point"), Column("Class", "(actual)"), Column("Cluster", "(predicted)")]
    yield Table(columns, rows, left_out=len(problem.actual) - len(shown))


def unscored(view: View, problem: Comparison) -> Iterator[Text]:
    if len(problem.actual) < 2:
        yield say("One point makes no pair, so there is no Rand index.", role="note")
    else:
        words = "There is no Rand index: its table would be past the limit of # cells."
        yield say(words, f"{MOST_COUNTS:,}", role="note")


def noise(view: View) -> Iterator[Text]:
    yield say("The noise points count as one more cluster here.", role="note")


def contingency(view: View, problem: Comparison, table: Floats) -> Iterator[Block]:
    shown = view.sample(len(table))
    kinds = range(min(table.shape[1], max(MOST_COLUMNS, view.first_rows)))
    heads = [Column(problem.classes[n], over="Class", tint=n) for n in kinds]
    rows = [[problem.clusters[r], *table[r, kinds], table[r].sum()] for r in shown]
    rows.append(["Total", *table.sum(axis=0)[kinds], table.sum()])
    yield say("Count the points of each class in each cluster.")
    yield Table(
        [Column("Cluster"), *heads, Column("Total")], rows, left_out=len(table) - len(shown)
    )
    if rest := table.shape[1] - len(kinds):
        yield say("# not shown.", counted(rest, "more class", "more classes"), role="note")


def pairs(
    view: View, problem: Comparison, every: Sequence[tuple[int, int]], kinds: Ints, counts: Counts
) -> Iterator[Block]:
    size, shown = len(problem.actual), view.sample(len(every))
    yield say("# make $C(#, 2) = {#·#}/2 = #$ #.", *_pair_count(size, len(every)))
    rows = []
    for n in shown:
        same = ["yes" if kinds[n] in yes else "no" for yes in ((0, 1), (0, 2))]
        rows.append([braced(problem.rows, list(every[n])), *same, KINDS[kinds[n]]])
    heads = Column("Pair"), Column("Same cluster?"), Column("Same class?"), Column("Kind")
    yield Table(heads, rows, left_out=len(every) - len(shown))
    yield Lines([(chain(Word(kind), n), Word(MEANINGS[kind])) for kind, n in zip(KINDS, counts)])


def _pair_count(size: int, pairs: int) -> tuple[object, ...]:
    return counted(size, "point"), size, size, size - 1, pairs, "pair" + "s" * (pairs > 1)


def counted_pairs(view: View) -> Iterator[Block]:
    yield say(
        "A group of $n$ points holds $C(n, 2) = {n(n − 1)}/2$ pairs. Pairs in the same cluster "
        "come from the row totals, and those in the same class from the column totals. TP pairs "
        "share both, so they come from the cells."
    )
    for keys in (("all pairs", "same cluster", "same class"), KINDS):
        yield Lines([row for key in keys for row in view.worked(key, [()], rule=False).rows])


def rand(view: View) -> Iterator[Block]:
    yield say("The clusters and the classes agree on the TP pairs and the TN pairs.")
    yield view.worked("rand", [()])


def adjusted(view: View, counts: Counts) -> Iterator[Block]:
    yield say("Random clusters of these sizes would have $E$ TP pairs on average.")
    yield view.worked("expected", [()])
    rule, worked = view.worked("adjusted_rand", [()]).rows
    most = math("{# + #}/2", counts.same_cluster, counts.same_class)
    yield lines(*rule, chain(math("M"), most, counts.most), *worked)


def purity(view: View) -> Iterator[Block]:
    yield say("Each cluster scores the points of its largest class in the contingency table.")
    yield view.worked("purity", [()])


def answer(view: View, rand: float, adjusted: float, purity: float) -> Iterator[Text]:
    words = "The Rand index is #, the adjusted Rand index # and the purity #."
    yield say(words, result(rand, [1]), result(adjusted, [1]), result(purity, [1]))
