"""The edges of a spanning tree: how they are written on the sheet, and how they are shown."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from tutor.toolkit.hierarchy import members_axis
from tutor.toolkit.pairs import Pairs
from tutor.toolkit.plots import MOST_LABELS, by_group, plot
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table
from tutor.working.entries import Points, Reason
from tutor.working.figures import Path
from tutor.working.formula import Word, chain, result, total
from tutor.working.prose import Text, listed, say
from tutor.working.ties import equal, tie
from tutor.working.view import HAND_SIZE, View

Edge: TypeAlias = tuple[int, int]


def title(pairs: Pairs) -> str:
    return f"The {pairs.either('minimum', 'maximum')} spanning tree"


def linked(tree: list[Edge]) -> dict[int, list[int]]:
    links = defaultdict(list)
    for a, b in tree:
        links[a].append(b)
        links[b].append(a)
    return links


def _reached(tree: list[Edge], start: int) -> set[int]:
    links, found, waiting = linked(tree), {start}, [start]
    while waiting:
        new = set(links[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def _name(pairs: Pairs, edge: Edge) -> Word:
    """A–B, or 2 to 5 where a dash could be read as a minus."""
    return Word((" to " if pairs.rows.labels else "–").join(map(pairs.rows.label, sorted(edge))))


def _lengths(table: Floats, tree: list[Edge]) -> Floats:
    return np.array([table[edge] for edge in tree])


def decoded(pairs: Pairs, codes: list[int]) -> list[Edge]:
    return [divmod(code, pairs.size) for code in codes]


def _rule(pairs: Pairs) -> Text:
    return say(
        f"Start from #. Each time, add the {pairs.either('shortest', 'strongest')} edge from the "
        "tree to a point outside it (Prim's rule).",
        pairs.label(0),
    )


def entry(pairs: Pairs, table: Floats, tree: list[Edge]) -> Points:
    """The edge from a to b is number a·n + b among all the pairs."""
    size = pairs.size

    def spans(codes: list[int]) -> bool:
        return len(codes) == size - 1 and len(_reached(decoded(pairs, codes), 0)) == size

    def is_least(codes: list[int]) -> bool:
        theirs, own = (np.sort(_lengths(table, t)) for t in (decoded(pairs, codes), tree))
        return spans(codes) and bool(equal(theirs, own, pairs.tie_scale).all())

    def why() -> Reason:
        edges = [say("# (#)", _name(pairs, edge), table[edge]) for edge in tree]
        return say("In the order added: #.", listed(edges or ["none"], most=HAND_SIZE))

    return Points(
        key="edges",
        value=[a * size + b for a, b in tree],
        rows=members_axis(pairs.rows, size * size, lambda code: divmod(code, size), "-"),
        marks=2 if len(tree) > 1 else 0,
        ask="the edges of the spanning tree, each as its two ends: [[U, V], [V, W]]",
        rule=_rule(pairs),
        why=why,
        allows=is_least,
        possible=spans,
    )


def layout(view: View, pairs: Pairs, table: Floats, tree: list[Edge]) -> Iterator[Block]:
    if not tree:
        return
    yield _rule(pairs)
    lengths = _lengths(table, tree)
    shown = view.sample(len(tree), np.argsort(-pairs.remoteness(lengths), kind="stable")[:3])
    rows = [[str(n + 1), _name(pairs, tree[n]), result(lengths[n], lengths[shown])] for n in shown]
    columns = [Column(), Column("Edge"), Column(pairs.either("Length", "Similarity"))]
    yield Table(columns, rows, left_out=len(tree) - len(shown))
    yield say("In all: #.", chain(total(lengths), result(lengths.sum())))
    space = pairs.space
    if space and not space.data.categories and space.points.shape[1] > 1:
        essential = space.points.shape[1] == 2 and pairs.size <= MOST_LABELS
        if view.fits(pairs.size) and (essential or view.plots):
            paths = [Path(space.points[list(edge), :2]) for edge in tree]
            yield plot(space, title(pairs), [*paths, *by_group(space)], essential)


def ties(pairs: Pairs, table: Floats, tree: list[Edge]) -> Iterator[Text]:
    """Each edge that another of the same length could replace. Only looked for at hand size."""
    for edge in tree if pairs.size <= HAND_SIZE else ():
        side = _reached([other for other in tree if other != edge], edge[0])
        others = [
            _name(pairs, (a, b))
            for a, b in np.argwhere(equal(table, table[edge], pairs.tie_scale)).tolist()
            if a in side and b not in side and (a, b) != edge
        ]
        if others:
            what = say("another edge of # could stand for #", table[edge], _name(pairs, edge))
            yield tie(what, say("The one found first is kept"), others)


def removal(pairs: Pairs, table: Floats, edge: Edge, noun: str) -> Text:
    return say(f"The {noun} left is #, at #. Remove it.", _name(pairs, edge), table[edge])


def cut_ties(pairs: Pairs, table: Floats, cuts: list[Edge]) -> Iterator[Text]:
    if len(cuts) > 1:
        first, *others = (_name(pairs, edge) for edge in cuts)
        what = say("more than one edge is at #", table[cuts[0]])
        yield tie(what, say("The first in the order of the points, #, is removed", first), others)
