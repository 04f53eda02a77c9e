"""The working that every way of splitting shares, as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.hierarchy import MOST_IN_A_NAME, Join, as_set, cluster_plot, dendrogram
from tutor.toolkit.pairs import Pairs
from tutor.toolkit.partition import cluster_sentences
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, Cell, Column, Table, lines
from tutor.working.entries import members
from tutor.working.formula import Formula, result
from tutor.working.prose import Text, counted, say
from tutor.working.ties import tie
from tutor.working.view import View

from . import entries
from .problem import Divisive
from .splitter import Division, Score, Split, Splitter


def _set(pairs: Pairs, rows: Ints) -> Formula:
    return as_set(pairs.rows, rows.tolist())


def rule(view: View, splitter: Splitter) -> Iterator[Block]:
    yield say("All the points start in one cluster. #", splitter.choice)
    yield lines(splitter.rule)


def parted(pairs: Pairs, parts: list[Ints]) -> Text:
    return say("# from #", *(_set(pairs, part) for part in parts))


def choice(
    view: View, splitter: Splitter, division: Division, new: list[Score], chosen: int
) -> Iterator[Block]:
    pairs, firsts = splitter.pairs, division.firsts()
    if not splitter.key:
        return
    yield lines(*(line for score in new for line in (*score.before(), score.why())))
    if division.sizes[0] == pairs.size:
        return
    rows = _set(pairs, division.rows(chosen))
    if len(firsts) == 1:
        yield say("Only # has more than one point, so it is split.", rows)
        return
    scores, shown = (
        division.scores,
        firsts[view.sample(len(firsts), [int(firsts.searchsorted(chosen))])],
    )
    table = [
        [
            _set(pairs, division.rows(first)),
            Cell(result(scores[first], scores[shown]), "pick" if first == chosen else ""),
        ]
        for first in shown
    ]
    columns = [Column("Cluster"), Column(splitter.noun[0].upper() + splitter.noun[1:])]
    yield Table(columns, table, left_out=len(firsts) - len(shown), posed=True)
    yield say(
        f"# has the {pairs.either('largest', 'smallest')} {splitter.noun}, so it is split.", rows
    )


def ties(splitter: Splitter, division: Division, tied: Ints) -> Iterator[Text]:
    sets = Lazy(lambda n: _set(splitter.pairs, division.rows(tied[n])), range(len(tied)))
    what = say(f"{len(tied):,} clusters have the same {splitter.noun}, #", division.scores[tied[0]])
    yield tie(what, say("The one with the earliest point, #, is split", sets[0]), sets[1:])


def parts(view: View, pairs: Pairs, made: Split, halves: list[Ints]) -> Iterator[Block]:
    yield say("# #", made.why, entries.outcome(pairs, halves))


def tree(
    view: View, problem: Divisive, splitter: Splitter, joins: list[Join], clusters: Ints
) -> Iterator[Block]:
    """`joins` are the splits from the last to the first."""
    pairs = splitter.pairs
    unsplit = [Join(rows[0], row, 0) for rows in members(clusters, 0) for row in rows[1:]]
    caption = f"Each split is drawn at the {splitter.noun} of the cluster that it divides."
    tints = clusters if problem.k else None
    yield from dendrogram(view, pairs, unsplit + joins, len(unsplit), None, tints, caption)
    if problem.k:
        yield from cluster_plot(view, pairs, clusters)


def answer(
    view: View, problem: Divisive, splitter: Splitter, joins: list[Join], clusters: Ints
) -> Iterator[Text]:
    pairs = splitter.pairs
    if problem.k:
        yield from cluster_sentences(pairs.rows, clusters, problem.k)
    elif not joins:
        yield say("There is only one point, so nothing is split.")
    else:
        groups, sentences = [np.array([row]) for row in range(pairs.size)], []
        for n, (a, b, _) in reversed(list(enumerate(joins, 1))):
            if n <= MOST_IN_A_NAME:
                halves = [np.sort(groups[a]), np.sort(groups[b])]
                sentences.append(say("Split #: #", str(n), parted(pairs, halves)))
            groups[a], groups[b] = np.concatenate([groups[a], groups[b]]), groups[b][:0].copy()
        yield from reversed(sentences)
        if rest := len(joins) - len(sentences):
            yield say("After # every point is alone.", counted(rest, "more split"))
