"""Splitting by a minimum spanning tree: build it by Prim's rule, then cut its longest edges."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from tutor.toolkit.hierarchy import members_axis, most_tied
from tutor.toolkit.method import Slip
from tutor.toolkit.pairs import Pairs, as_array, open_pairs
from tutor.toolkit.partition import first_tied
from tutor.toolkit.plots import MOST_LABELS, by_group, plot
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Column, Table
from tutor.working.entries import Points
from tutor.working.figures import Path
from tutor.working.formula import Word, chain, result, total
from tutor.working.prose import Text, listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, below, equal, largest, smallest, tie
from tutor.working.view import HAND_SIZE, View

from .splitting import Split, SplitRule

Edge: TypeAlias = tuple[int, int]
SHORTEST_CUT = Slip(
    "shortest edge cut",
    "That is what comes of cutting between the nearest points. Cut between the farthest.",
    largest,
    smallest,
    when=lambda problem: problem.split == "mst",
)


class SpanningTree(SplitRule):
    """Each cluster's tree has a root, which is its own `parent`."""

    algorithm = (
        "Find how far apart each pair of points is.",
        "Link all the points by a spanning tree, with edges as short as can be.",
        "Take the longest edge that is left, and remove it.",
    )
    loop = 3
    how = say("Remove the edge whose ends are farthest apart. Each side of it is one part.")

    def __init__(self, pairs: Pairs, sheet: Sheet) -> None:
        pairs, distances = open_pairs(pairs, sheet)
        super().__init__(pairs, as_array(distances, sheet))
        self.noun = pairs.either("longest edge", "weakest edge")
        self.choice = say(f"The cluster that holds the {self.noun} is split.")
        self.parent = np.arange(pairs.size)
        title = f"The {pairs.either('minimum', 'maximum')} spanning tree"
        rule = say(
            f"Start from #. Each time, add the {pairs.either('shortest', 'strongest')} edge from "
            "the tree to a point outside it (Prim's rule).",
            pairs.label(0),
        )
        with sheet.step(title, line=2):
            tree = self._prim(np.arange(pairs.size))
            sheet.show(self._tree_shown, tree, title, rule)
            if pairs.size <= HAND_SIZE:
                sheet.announce(self._other_trees(tree))
                tree = self._recorded(tree, rule, sheet)
        self._root_at(tree, 0)

    def score(self, clusters: list[Ints], sheet: Sheet) -> Floats:
        return np.array([self.table[self._longest(rows, 1, sheet)[0]] for rows in clusters])

    def split(self, rows: Ints, sheet: Sheet) -> Split:
        cuts = self._longest(rows, most_tied(sheet), sheet)
        (end, _), length = cuts[0], self.table[cuts[0]]
        # Each row's parent, as a position among the rows.
        up, remoteness = rows.searchsorted(self.parent[rows]), self.pairs.remoteness
        self.parent[end] = end

        def options() -> Iterator[Bools]:
            return (_under(up, int(rows.searchsorted(end))) for end, _ in cuts)

        def allows(parts: list[list[int]]) -> bool:
            """An edge as long will do, in any cluster and on any tree of the same length."""
            gap = remoteness(self.table[np.ix_(*parts)]).min()
            return bool(equal(gap, remoteness(length), self.scale))

        why = say(f"The {self.noun} left is #, at #. Remove it.", self._name(cuts[0]), length)
        first = "The first in the order of the points, #, is removed"
        ties = first_tied(cuts, self._name, first, "more than one edge is at #", length)
        return Split(next(options()), why, options if cuts[1:] else None, allows, ties)

    def rebuild(self, rows: Ints) -> None:
        self._root_at(self._prim(rows), int(rows[0]))

    def _prim(self, rows: Ints) -> list[Edge]:
        """From the first point, add the shortest edge to a point outside, again and again."""
        outside, last, tree = rows[1:], rows[0], []
        lengths, nearest = np.full(len(outside), np.inf), np.full(len(outside), last)
        while outside.size:
            from_last = self.pairs.remoteness(self.table[last].take(outside))
            nearer = below(from_last, lengths, self.scale)
            lengths[nearer], nearest[nearer] = from_last[nearer], last
            n = int(at_most(lengths, lengths.min(), self.scale).argmax())
            last = outside[n]
            tree.append((int(nearest[n]), int(last)))
            outside, lengths, nearest = (np.delete(each, n) for each in (outside, lengths, nearest))
        return tree

    def _root_at(self, tree: list[Edge], root: int) -> None:
        parents = _parents(tree, root)
        self.parent[list(parents)] = list(parents.values())

    def _longest(self, rows: Ints, most: int, sheet: Sheet) -> list[Edge]:
        """The longest edges of a cluster, in reading order. Each is a point and its parent."""
        ends = rows[self.parent[rows] != rows]
        lengths = self.pairs.remoteness(self.table[ends, self.parent[ends]])
        ends = ends[sheet.apply(largest, lengths, self.scale)]
        first, second = np.sort([ends, self.parent[ends]], axis=0)
        ends = ends[np.lexsort((second, first))[:most]]
        return list(zip(ends.tolist(), self.parent[ends].tolist()))

    def _recorded(self, tree: list[Edge], rule: Text, sheet: Sheet) -> list[Edge]:
        """In the entry, the edge from a to b is number a·n + b among all the pairs."""
        size = self.pairs.size

        def edges(codes: list[int]) -> list[Edge]:
            return [divmod(code, size) for code in codes]

        def spans(codes: list[int]) -> bool:
            return len(codes) == size - 1 and len(_parents(edges(codes), 0)) == size

        def is_least(codes: list[int]) -> bool:
            theirs, own = (np.sort(self._lengths(each)) for each in (edges(codes), tree))
            return spans(codes) and bool(equal(theirs, own, self.scale).all())

        def why() -> Text:
            added = [say("# (#)", self._name(edge), self.table[edge]) for edge in tree]
            return say("In the order added: #.", listed(added or ["none"], most=HAND_SIZE))

        entry = Points(
            key="edges",
            value=[a * size + b for a, b in tree],
            rows=members_axis(self.pairs.rows, size * size, lambda code: divmod(code, size), "-"),
            marks=2 if len(tree) > 1 else 0,
            ask="the edges of the spanning tree, each as its two ends: [[U, V], [V, W]]",
            rule=rule,
            why=why,
            allows=is_least,
            possible=spans,
        )
        return edges(sheet.record(entry))

    def _lengths(self, tree: list[Edge]) -> Floats:
        return np.array([self.table[edge] for edge in tree])

    def _name(self, edge: Edge) -> Word:
        """A–B, or 2 to 5 where a dash could be read as a minus."""
        rows = self.pairs.rows
        return Word((" to " if rows.labels else "–").join(map(rows.label, sorted(edge))))

    def _tree_shown(self, view: View, tree: list[Edge], title: str, rule: Text) -> Iterator[Block]:
        if not tree:
            return
        yield rule
        pairs, space, lengths = self.pairs, self.pairs.space, self._lengths(tree)
        shown = view.sample(len(tree), np.argsort(-pairs.remoteness(lengths), kind="stable")[:3])
        rows = [
            [str(n + 1), self._name(tree[n]), result(lengths[n], lengths[shown])] for n in shown
        ]
        columns = [Column(), Column("Edge"), Column(pairs.either("Length", "Similarity"))]
        yield Table(columns, rows, left_out=len(tree) - len(shown))
        yield say("In all: #.", chain(total(lengths), result(lengths.sum())))
        if space and not space.data.categories and space.points.shape[1] > 1:
            essential = space.points.shape[1] == 2 and pairs.size <= MOST_LABELS
            if view.fits(pairs.size) and (essential or view.plots):
                paths = [Path(space.points[list(edge), :2]) for edge in tree]
                yield plot(space, title, [*paths, *by_group(space)], essential)

    def _other_trees(self, tree: list[Edge]) -> Iterator[Text]:
        """A tie for each edge that another of the same length could replace."""
        for edge in tree:
            side = _parents([other for other in tree if other != edge], edge[0])
            as_long = np.argwhere(equal(self.table, self.table[edge], self.scale)).tolist()
            others = [(a, b) for a, b in as_long if a in side and b not in side and (a, b) != edge]
            if others:
                what = say("another edge of # could replace #", self.table[edge], self._name(edge))
                yield tie(what, say("The one found first is kept"), [*map(self._name, others)])


def _parents(tree: list[Edge], root: int) -> dict[int, int]:
    """Each point that can be reached from the root, with the one before it on the way."""
    links, parents, waiting = defaultdict(list), {root: root}, [root]
    for a, b in tree:
        links[a].append(b)
        links[b].append(a)
    for point in waiting:
        children = [other for other in links[point] if other not in parents]
        parents |= dict.fromkeys(children, point)
        waiting += children
    return parents


def _under(parent: Ints, top: int) -> Bools:
    """Whether each point is `top` or below it. Each pass doubles how far up the tree it looks."""
    up = np.where(np.arange(len(parent)) == top, top, parent)
    while ((higher := up[up]) != up).any():
        up = higher
    return np.asarray(up == top)
