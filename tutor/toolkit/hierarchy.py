"""What merging and splitting share: the nearest pairs, the clusters of a tree, and its dendrogram.

A cluster goes by its first row, and clusters are kept in that order.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.nodes import Lazy
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.entries import Axis, Clusters, members
from tutor.working.figures import Dendrogram
from tutor.working.formula import Formula, Word, group
from tutor.working.prose import Text, say
from tutor.working.sheet import MOST_MARKED, Sheet
from tutor.working.ties import ceiling
from tutor.working.view import View

from .pairs import Pairs
from .partition import K, braced, read_k
from .plots import by_cluster, plot

MOST_IN_A_NAME = 10
# No tie that anyone works by hand has more options than this.
MOST_TIED = 1_000
# A tree has a step for each point and an entry for each pair, so marking stops at fewer rows.
MOST_WORKED = 100


class Join(NamedTuple):
    """Two clusters, by their first rows, and the height at which they are one."""

    first: int
    second: int
    height: float


def read_count(given: Given, pairs: Pairs) -> int | None:
    """`k`, or else the number of known classes."""
    if K in given:
        return read_k(given, pairs.size)
    return len(pairs.space.data.classes) if pairs.space and pairs.space.data.classes else None


def least_pairs(
    bounds: Floats, later: Callable[[int], Floats], scale: float, most: int
) -> list[tuple[int, int]]:
    """The first `most` pairs i < j that hold a matrix's least entry, in reading order.

    `later(i)` is row i to the right of the diagonal, and none of it is below `bounds[i]`. A bound
    is raised only when its row might have held the least entry, so few rows are ever read.
    """
    while True:
        top = int(bounds.argmin())
        top_row = later(top)
        least = least_of(top_row)
        if not least > bounds[top]:
            break
        bounds[top] = least
    limit, found = ceiling(least, scale), []
    for i in map(int, (bounds <= limit).nonzero()[0]):
        row = top_row if i == top else later(i)
        tied = (row <= limit).nonzero()[0][:most].tolist()
        if not tied:
            bounds[i] = least_of(row)
        found += [(i, i + 1 + j) for j in tied]
        if len(found) >= most:
            break
    return found[:most]


def least_of(row: Floats) -> float:
    """Infinite for an empty row. This is called for every merge, and is quicker than `min`."""
    return float(row[row.argmin()]) if row.size else np.inf


def joined_up(size: int, joins: Sequence[Join]) -> Ints:
    """The cluster of each of `size` things after these joins, numbered by first members."""
    first = list(range(size))
    for a, b, _ in reversed(joins):
        first[b] = first[a]
    return np.unique(first, return_inverse=True)[1]


def skips(sheet: Sheet, number: int, size: int) -> bool:
    """As `Sheet.skips`, but a tree is too large to mark at `MOST_WORKED` points."""
    return sheet.skips(number, size if size <= MOST_WORKED else max(size, MOST_MARKED + 1))


def most_tied(sheet: Sheet) -> int:
    """How many tied options to look for. A skipped step says only that there is a tie."""
    return 2 if sheet.skipping else MOST_TIED


def start_lists(pairs: Pairs, sheet: Sheet, *keys: str) -> None:
    """These keys of the answer are lists, even if no step adds to them."""
    for key in keys:
        sheet.report(key, [])
    if pairs.is_large:
        # In full, the merges or splits could run to n² names.
        sheet.report("first_points_only", True)


def cluster_name(rows: Axis, inside: Sequence[int]) -> Word:
    """A matrix's heading: c,e"""
    if len(inside) > MOST_IN_A_NAME:
        return Word(f"{rows.label(inside[0])} and {len(inside) - 1:,} more")
    return Word(",".join(rows.label(row) for row in inside))


def as_set(rows: Axis, inside: Sequence[int]) -> Formula:
    """{c, e}, or a long one by its first point."""
    if len(inside) > MOST_IN_A_NAME:
        return group([cluster_name(rows, inside)])
    return braced(rows, list(inside))


def members_axis(
    rows: Axis, count: int, inside: Callable[[int], Sequence[int]], separator: str = " "
) -> Axis:
    """Clusters as an answer file names them: `P2 P5`."""
    places = range(count)
    return Axis(
        Lazy(lambda n: separator.join(rows.names[row] for row in inside(n)), places),
        members=Lazy(inside, places),
        base=rows,
        secret=True,
        labels=Lazy(lambda n: cluster_name(rows, inside(n)).text, places),
    )


def final_clusters(pairs: Pairs, clusters: Ints, rule: Text, marks: float) -> Clusters:
    def why(row: int) -> Text:
        inside = np.flatnonzero(clusters == clusters[row]).tolist()
        return say("# ends in #.", pairs.label(row), as_set(pairs.rows, inside))

    return Clusters(
        key="clusters",
        answer="clusters",
        value=clusters,
        rows=pairs.rows,
        k=int(clusters.max()) + 1,
        marks=marks,
        ask="the final clusters",
        rule=rule,
        why=why,
        possible=lambda given: bool((given >= 0).all()),
    )


def dendrogram(
    view: View,
    pairs: Pairs,
    joins: Sequence[Join],
    unseen: int = 0,
    cut: float | None = None,
    clusters: Ints | None = None,
    caption: str = "",
) -> Iterator[Block]:
    """The tree above the first `unseen` joins, or only its top if that is too large to draw."""
    if not view.fits(len(joins) + 1 - unseen):
        unseen = len(joins) + 1 - max(view.rows // 2, view.first_rows)
        words = (
            "This is the top of the tree, and each leaf a whole branch<<; `--rows N` shows more>>."
        )
        yield say(words, role="note")
    leaves = members(joined_up(pairs.size, joins[:unseen]), 0)
    nodes = {inside[0]: n for n, inside in enumerate(leaves)}
    merges = []
    for node, (a, b, height) in enumerate(joins[unseen:], len(leaves)):
        merges.append((nodes[a], nodes[b], height))
        nodes[a] = node
    names = [cluster_name(pairs.rows, inside).text for inside in leaves]
    tints = [] if clusters is None else [int(clusters[inside[0]]) for inside in leaves]
    yield Dendrogram(names, merges, cut, pairs.similarity, tints, caption)


def cluster_plot(view: View, pairs: Pairs, clusters: Ints) -> Iterator[Block]:
    if view.plots and pairs.space and not pairs.space.data.categories:
        yield plot(pairs.space, "The clusters", by_cluster(pairs.space, clusters))
