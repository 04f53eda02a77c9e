"""Splitting by a minimum spanning tree: build it by Prim's rule, then cut its longest edges."""

from collections.abc import Iterator

import numpy as np

from tutor.toolkit.hierarchy import MOST_TIED
from tutor.toolkit.pairs import Pairs, why_pair
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.prose import say
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, below, equal, largest
from tutor.working.view import HAND_SIZE

from . import edges
from .edges import Edge
from .splitter import Score, Split, Splitter

_RULE = say("Remove the edge whose ends are farthest apart. Each side of it is one part.")


class SpanningTree(Splitter):
    """Each cluster's tree hangs from a root, which is its own `parent`.

    A walk round the tree meets the points below p between the times `enter[p]` and `leave[p]`.
    """

    key, rule = "", _RULE

    def __init__(self, pairs: Pairs, table: Floats, sheet: Sheet) -> None:
        super().__init__(pairs, table)
        self.noun = pairs.either("longest edge", "weakest edge")
        self.choice = say(f"The cluster that holds the {self.noun} is split.")
        self.parent, self.enter, self.leave = (np.arange(len(table)) for _ in range(3))
        every = np.arange(len(table))
        with sheet.step(edges.title(pairs), line=2):
            tree = sheet.apply(prim, pairs, table, every)
            if len(table) <= HAND_SIZE:
                tree = edges.decoded(pairs, sheet.record(edges.entry(pairs, table, tree)))
            sheet.show(edges.layout, pairs, table, tree)
            sheet.announce(edges.ties(pairs, table, tree))
        self._hang(tree, 0)

    def score(self, rows: Ints, sheet: Sheet) -> Score:
        end = int(self._longest(rows, sheet)[0])
        ends = end, int(self.parent[end])
        return Score(float(self.table[ends]), lambda: why_pair(self.pairs, self.table, *ends))

    def split(self, rows: Ints, sheet: Sheet) -> Split:
        ends = self._longest(rows, sheet)
        cuts = [
            (int(end), int(self.parent[end])) for end in ends[: 2 if sheet.skipping else MOST_TIED]
        ]
        times, spans = self.enter[rows], [(self.enter[end], self.leave[end]) for end, _ in cuts]

        def options() -> Iterator[Bools]:
            return ((enter <= times) & (times < leave) for enter, leave in spans)

        def allows(parts: list[list[int]]) -> bool:
            """An edge as long will do, in any cluster and on any tree of the same length."""
            gap = self.pairs.remoteness(self.table[np.ix_(*parts)]).min()
            return bool(equal(gap, self.pairs.remoteness(self.table[cuts[0]]), self.scale))

        self.parent[cuts[0][0]] = cuts[0][0]
        why = edges.removal(self.pairs, self.table, cuts[0], self.noun)
        ties = edges.cut_ties(self.pairs, self.table, cuts)
        return Split(next(options()), _RULE, why, allows, options if cuts[1:] else None, ties)

    def rebuild(self, rows: Ints) -> None:
        self._hang(prim(self.pairs, self.table, rows), int(rows[0]))

    def _longest(self, rows: Ints, sheet: Sheet) -> Ints:
        """The lower ends of the longest edges, those edges in reading order."""
        ends = rows[self.parent[rows] != rows]
        lengths = self.pairs.remoteness(self.table[ends, self.parent[ends]])
        ends = ends[sheet.apply(longest, lengths, self.scale)]
        ordered: Ints = ends[np.lexsort(np.sort([ends, self.parent[ends]], axis=0)[::-1])]
        return ordered

    def _hang(self, tree: list[Edge], root: int) -> None:
        links = edges.linked(tree)
        self.parent[root], time, waiting = root, 0, [(root, True)]
        while waiting:
            point, entering = waiting.pop()
            (self.enter if entering else self.leave)[point] = time
            if entering:
                children = [other for other in links[point] if other != self.parent[point]]
                self.parent[children], time = point, time + 1
                waiting += [(point, False), *((child, True) for child in children)]


def prim(pairs: Pairs, table: Floats, rows: Ints) -> list[Edge]:
    """From the first point, add the shortest edge to a point outside, again and again."""
    scale, tree = pairs.tie_scale, []
    outside, last = rows[1:], rows[0]
    gaps, nearest = np.full(len(outside), np.inf), np.full(len(outside), last)
    while outside.size:
        from_last = pairs.remoteness(table[last].take(outside))
        nearer = below(from_last, gaps, scale)
        gaps[nearer], nearest[nearer] = from_last[nearer], last
        n = int(at_most(gaps, gaps.min(), scale).argmax())
        last = outside[n]
        tree.append((int(nearest[n]), int(last)))
        outside, gaps, nearest = (
            np.concatenate((each[:n], each[n + 1 :])) for each in (outside, gaps, nearest)
        )
    return tree


def longest(lengths: Floats, scale: float) -> list[int]:
    return largest(lengths, scale)
