"""The working of agglomerative clustering, as it is shown."""

import math
from collections.abc import Iterator

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.hierarchy import (
    MOST_IN_A_NAME,
    MOST_TIED,
    Join,
    as_set,
    cluster_name,
    cluster_plot,
    dendrogram,
)
from tutor.toolkit.pairs import triangle
from tutor.toolkit.partition import cluster_sentences
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, lines
from tutor.working.formula import Formula, given, result
from tutor.working.prose import Text, counted, listed, say
from tutor.working.ties import below, equal, tie
from tutor.working.view import View

from . import arithmetic
from .arithmetic import Update
from .forest import Forest, Stage
from .linkages import BY_MEANS
from .problem import Agglomerative

_TITLES = {
    "single": "Single link",
    "complete": "Complete link",
    "average": "Average link",
    "weighted": "Weighted link",
    "centroid": "Centroid link",
    "ward": "Ward's method",
    "ward-sse": "Ward's method",
}
_MEANINGS = {
    "single": "two clusters are as near as their nearest two points, one from each",
    "complete": "two clusters are only as near as their farthest two points, one from each",
    "average": "take the mean over every pair of points, one from each cluster",
    "weighted": "the two merged clusters count equally, whatever their sizes",
    "centroid": "the distance between two clusters is that between their means",
    "ward": "merge the clusters that add least to the sum of squared errors. The matrix holds "
    "$√{2·ΔSSE}$, which for two points is their distance (`linkage: ward-sse` works in $ΔSSE$)",
    "ward-sse": "the distance between two clusters is $ΔSSE$, what their merge would add to the "
    "sum of squared errors",
}


def first_title(problem: Agglomerative) -> str:
    measured = f"The {problem.pairs.either('distances', 'similarities')}, and the linkage"
    return measured if problem.space else "The linkage"


def last_title(problem: Agglomerative) -> str:
    return "The dendrogram" + " and the cut" * problem.is_cut


def linkage(view: View, problem: Agglomerative) -> Iterator[Block]:
    name = problem.linkage
    yield say(
        f"Each point starts as a cluster. {_TITLES[name]}: {_MEANINGS[name]}. "
        "When $U$ and $V$ merge, for each other cluster $W$:"
    )
    yield lines(arithmetic.rule(name, problem.pairs.similarity, problem.by_means))
    sizes = "$u$, $v$ and $w$ are the numbers of points in $U$, $V$ and $W$."
    if problem.by_means:
        yield say("$M$ is a cluster's mean. " + (sizes if name != "centroid" else ""))
    elif name in BY_MEANS:
        yield say(sizes + " With no points to take means of, the matrix is taken to be Euclidean.")


def _figure(problem: Agglomerative, value: float, rivals: list[float] | None = None) -> Formula:
    """An entry of a given matrix keeps its digits."""
    is_given = problem.space is None and problem.linkage in ("single", "complete")
    cut = [] if problem.cut is None else [problem.cut]
    return given(value) if is_given else result(value, [*(rivals or ()), *cut])


def merged(problem: Agglomerative, stage: Stage, a: int, b: int, height: float) -> Text:
    first, second = (as_set(problem.pairs.rows, stage.rows(place)) for place in (a, b))
    return say("# and # at #", first, second, _figure(problem, height))


def matrix(view: View, problem: Agglomerative, forest: Forest, a: int, b: int) -> Iterator[Block]:
    pairs, height = problem.pairs, forest.between(a, b)
    shown = view.sample(len(forest), (a, b))
    groups = [forest.stage.rows(place) for place in shown]
    table = forest.matrix(shown)
    np.fill_diagonal(table, np.nan if pairs.similarity else 0)
    names = [cluster_name(pairs.rows, inside) for inside in groups]
    boxed = [(shown.index(b), shown.index(a))] if {a, b} <= {*shown} else []
    untouched = len(forest) == pairs.size and problem.linkage != "ward-sse"
    as_given = problem.space is None and (problem.linkage in ("single", "complete") or untouched)
    made = triangle(names, table, boxed, [height], as_given)
    yield made._replace(left_out=len(forest) - len(shown), posed=True)
    first, second = (as_set(pairs.rows, forest.stage.rows(place)) for place in (a, b))
    figure = given(height) if as_given else result(height, table[np.isfinite(table)])
    if len(forest) == 2:
        yield say("Only two clusters are left. They merge at #, and the tree is whole.", figure)
    else:
        words = f"The {pairs.either('smallest distance', 'largest similarity')} is #"
        yield say(words + ", so # and # merge.", figure, first, second)


def ties(
    problem: Agglomerative, forest: Forest, tied: list[tuple[int, int]], whole: bool
) -> Iterator[Text]:
    """Unless the list is `whole`, there may be more pairs than it holds."""
    pairs = problem.pairs

    def both(places: tuple[int, int]) -> Text:
        return say("# with #", *(as_set(pairs.rows, forest.stage.rows(n)) for n in places))

    count = f"{len(tied)} pairs" if whole and len(tied) < MOST_TIED else "several pairs"
    what = say(f"{count} are at #", _figure(problem, forest.between(*tied[0])))
    choice = say("The first in the order of the points, #, merges", both(tied[0]))
    yield tie(what, choice, Lazy(lambda n: both(tied[n]), range(1, len(tied))))


def update(view: View, change: Update) -> Iterator[Block]:
    shown = view.sample(len(change.others))
    if not view.fits(len(change.others)) and not view.full:
        shown = shown[:2]
    if change.merge.means:
        yield view.worked("centroid", [0], rule=False)
    yield view.worked("distances", shown, few=len(shown), rule=False)
    if rest := len(change.others) - len(shown):
        yield say(
            "… and # in the same way.", counted(rest, "more entry", "more entries"), role="note"
        )


def tree(
    view: View, problem: Agglomerative, joins: list[Join], kept: int, clusters: Ints
) -> Iterator[Block]:
    pairs, cut = problem.pairs, problem.cut
    heights = pairs.remoteness(np.array([join.height for join in joins]))
    if cut is None and 0 < kept < len(joins) and below(heights[:kept].max(), heights[kept:].min()):
        cut = pairs.remoteness(_between(heights[:kept].max(), heights[kept:].min()))
    yield from dendrogram(
        view, pairs, joins, cut=cut, clusters=clusters if problem.is_cut else None
    )
    if inverted := np.flatnonzero(below(heights[1:], heights[:-1], pairs.tie_scale)).tolist():
        words = (
            "Merge # is lower than the one before it. This is an inversion: a new mean can lie "
            "nearer to another cluster than either of its parts did."
        )
        yield say(words, str(inverted[0] + 2), role="note")
    if problem.is_cut:
        yield from _cut(problem, joins, kept)
        yield from cluster_plot(view, pairs, clusters)


def _between(low: float, high: float) -> float:
    """A round number near the middle."""
    return round(float(low + high) / 2, math.ceil(-math.log10((high - low) / 2)))


def _cut(problem: Agglomerative, joins: list[Join], kept: int) -> Iterator[Text]:
    pairs, undone, cut = problem.pairs, len(joins) - kept, problem.cut
    left = counted(undone + 1, "cluster")
    last = (
        "no merge"
        if not undone
        else "the last " + ("merge" if undone == 1 else f"{undone:,} merges")
    )
    if cut is None:
        classes = len(pairs.space.data.classes) if pairs.space else 0
        reason = ", as many as there are classes" if classes == problem.k else ""
        yield say(f"For {left}{reason}, undo {last}.")
        return
    side = ("at or " if problem.keep_at_cut else "") + pairs.either("below", "above")
    yield say(f"Merges {side} # stand. That undoes {last}, and leaves {left}.", given(cut))
    if problem.keep_at_cut and kept and equal(joins[kept - 1].height, cut, pairs.tie_scale):
        words = "A merge at exactly # stands; `keep_at_cut: false` would undo it."
        yield say(words, given(cut), role="note")
    turned = [pairs.remoteness(join.height) for join in joins[kept:]]
    if turned and below(min(turned), pairs.remoteness(cut), pairs.tie_scale):
        yield say("A merge below the cut is undone too if it rests on one above.", role="note")


def answer(view: View, problem: Agglomerative, joins: list[Join], clusters: Ints) -> Iterator[Text]:
    title = _TITLES[problem.linkage]
    heights = [join.height for join in joins[-max(view.rows, MOST_IN_A_NAME) :]]
    figures = [_figure(problem, height, heights) for height in heights]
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
