"""The finished tree: its cut, its dendrogram, and the answer."""

from collections.abc import Iterator
from itertools import takewhile
from math import ceil, log10

import numpy as np

from tutor.toolkit import hierarchy
from tutor.toolkit.hierarchy import MOST_IN_A_NAME, Join, as_set
from tutor.toolkit.partition import cluster_sentences
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block
from tutor.working.formula import given
from tutor.working.prose import Text, counted, listed, say
from tutor.working.sheet import Sheet
from tutor.working.ties import at_most, below, equal
from tutor.working.view import View

from .linkages import LINKAGES
from .problem import Agglomerative


def cut_tree(problem: Agglomerative, joins: list[Join], sheet: Sheet) -> Ints:
    pairs, turn, scale = problem.pairs, problem.pairs.remoteness, problem.pairs.tie_scale
    if problem.cut is None:
        kept = len(joins) + 1 - (problem.k or 1)
        rule = say("For $k$ clusters, undo the last $k − 1$ merges.")
    else:
        # A merge that rests on an undone one is undone too.
        within = at_most if problem.keep_at_cut else below
        limit = turn(problem.cut)
        kept = len(list(takewhile(lambda join: within(turn(join.height), limit, scale), joins)))
        rule = say(f"Undo the merges {pairs.either('above', 'below')} the cut.")
    found = hierarchy.joined_up(pairs.size, joins[:kept])
    marks = 3 if problem.is_cut else 0
    clusters = sheet.record(hierarchy.final_clusters(pairs, found, rule, marks))
    sheet.show(_tree_shown, problem, joins, kept, clusters)
    return clusters


def _tree_shown(
    view: View, problem: Agglomerative, joins: list[Join], kept: int, clusters: Ints
) -> Iterator[Block]:
    pairs = problem.pairs
    heights = pairs.remoteness(np.array([join.height for join in joins]))
    cut = problem.cut
    if cut is None and (level := _level_between(heights[:kept], heights[kept:])) is not None:
        cut = pairs.remoteness(level)
    tints = clusters if problem.is_cut else None
    yield from hierarchy.dendrogram(view, pairs, joins, cut=cut, clusters=tints)
    if inverted := np.flatnonzero(below(heights[1:], heights[:-1], pairs.tie_scale)).tolist():
        words = (
            "Merge # is lower than the one before it. This is an inversion: a new mean can lie "
            "nearer to another cluster than either of its parts did."
        )
        yield say(words, str(inverted[0] + 2), role="note")
    if problem.is_cut:
        yield from _cut_shown(problem, heights, kept)
        yield from hierarchy.cluster_plot(view, pairs, clusters)


def _level_between(kept: Floats, undone: Floats) -> float | None:
    """A round number near the middle, if a level line can separate these heights."""
    if not kept.size or not undone.size or not below(kept.max(), undone.min()):
        return None
    low, high = float(kept.max()), float(undone.min())
    return round((low + high) / 2, ceil(-log10((high - low) / 2)))


def _cut_shown(problem: Agglomerative, heights: Floats, kept: int) -> Iterator[Text]:
    """The `heights` are turned so that they rise."""
    pairs, undone, cut = problem.pairs, len(heights) - kept, problem.cut
    left = counted(undone + 1, "cluster")
    last = {0: "no merge", 1: "the last merge"}.get(undone, f"the last {undone:,} merges")
    if cut is None:
        by_class = pairs.space is not None and len(pairs.space.data.classes) == problem.k
        reason = ", as many as there are classes" if by_class else ""
        yield say(f"For {left}{reason}, undo {last}.")
        return
    side = ("at or " if problem.keep_at_cut else "") + pairs.either("below", "above")
    limit = pairs.remoteness(cut)
    yield say(f"Merges {side} # stand. That undoes {last}, and leaves {left}.", given(cut))
    if problem.keep_at_cut and kept and equal(heights[kept - 1], limit, pairs.tie_scale):
        words = "A merge at exactly # stands<<; `keep_at_cut: false` would undo it>>."
        yield say(words, given(cut), role="note")
    if below(heights[kept:], limit, pairs.tie_scale).any():
        yield say("A merge below the cut is undone too if it rests on one above.", role="note")


def answer(view: View, problem: Agglomerative, joins: list[Join], clusters: Ints) -> Iterator[Text]:
    title = LINKAGES[problem.linkage].title
    heights = [join.height for join in joins[-max(view.rows, MOST_IN_A_NAME) :]]
    figures = [problem.height(height, *heights) for height in heights]
    if not joins:
        yield say("There is only one point, so nothing merges.")
    elif not problem.is_cut and problem.pairs.size <= MOST_IN_A_NAME:
        yield say(f"{title} merges, in order:")
        groups = [[row] for row in range(problem.pairs.size)]
        for (a, b, _), figure in zip(joins, figures):
            both = (as_set(problem.pairs.rows, groups[first]) for first in (a, b))
            yield say("# and # at #", *both, figure)
            groups[a] = sorted(groups[a] + groups[b])
    elif view.fits(problem.pairs.size):
        yield say(f"{title} merges at #.", listed(figures, most=len(figures)))
    else:
        yield say(f"{title} makes {len(joins):,} merges, ending at #.", listed(figures[-3:]))
    if problem.is_cut:
        yield from cluster_sentences(problem.pairs.rows, clusters, int(clusters.max()) + 1)
