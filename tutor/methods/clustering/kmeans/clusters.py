"""The centroid and the squared errors of each cluster: their formulas, and how they are shown."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit import centres
from tutor.toolkit.centres import centre_dim, centre_word
from tutor.toolkit.partition import braced
from tutor.toolkit.plots import by_cluster, centre_dots, plot, query_dots
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Lines
from tutor.working.expressions import Dim, Either, Expr, Known, larger, mean, member_of, total
from tutor.working.figures import Path
from tutor.working.mistakes import Mistake
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from .state import State


def centroids(
    state: State, means: Floats, sheet: Sheet, slips: bool = True, **entry: Any
) -> Quantity:
    """Record the `means`, which come from the state's running sums, with their formula.

    Where they are only repeated, no `slips` are looked for.
    """
    space, cluster = state.space, centre_dim(state.k)
    point, feature = Dim(space.rows), Dim(space.features, vector=True)
    x, n = Known("x", space.points, point, feature), Known("n", state.counts, cluster)
    own = member_of(state.clusters, point, cluster)
    found, old = (Known("M", at, cluster, feature) for at in (means, state.centroids))
    return work(
        sheet,
        "M",
        Either(n, mean(x, point, where=own), found),  # an empty cluster has no mean
        value=means,
        name=lambda at, _: centre_word(at),
        rule=centres.MEAN_RULE,
        mistakes=partial(_mean_mistakes, x, own, n, old) if slips else (),
        generic=False,
        shared=slips,
        stages=None if state.counts.max() <= centres.MOST_AVERAGED else [],
        rivals=cluster,
        units=space.original_units,
        few=0,
        **entry,
    )


def _mean_mistakes(x: Known, own: Expr, n: Known, old: Known) -> Iterator[Mistake]:
    sums = total(x, x.dims[0], where=own)
    words = "That is what comes of counting the old centroid as one more point."
    yield Mistake("old centroid counted as a point", words, (sums + old) / (n + 1))
    for what, count in (
        ("the number of all the points", len(x.array)),
        ("k", len(n.array)),
        ("one too many", n + 1),
        ("one too few", larger(n - 1, 1)),
    ):
        words = f"That is the sum divided by {what}. Divide by the number of points in the cluster."
        yield Mistake("divided by the wrong count", words, sums / count)
    words = "That is the sum of the points. Divide it by their number."
    yield Mistake("sum not divided", words, sums)


def squared_errors(state: State, m: Quantity) -> Known:
    """Each point's, from its own centroid among `m`."""
    return Known("‖x − M‖^2", state.errors(m.array), Dim(state.space.rows))


def beside_members(view: View, state: State, each: Quantity) -> Lines:
    """Each cluster's points, and the arithmetic of its mean or its SSE."""
    groups = (np.flatnonzero(state.clusters == n) for n in range(state.k)[: view.rows])
    rows, first = state.space.rows, [0] * (len(each.dims) - 1)
    return Lines([(braced(rows, group, n), each.why(n, *first)) for n, group in enumerate(groups)])


def clusters_plot(
    view: View,
    space: Space,
    caption: str,
    clusters: Ints | None,
    at: Floats,
    before: Floats | None = None,
    queries: bool = False,
) -> Iterator[Block]:
    """The points and the centroids, with an arrow from where each centroid was `before`."""
    if not view.plots:
        return
    moves = np.stack([at if before is None else before, at], axis=1)
    legend = "how a centroid moved"
    arrows = [
        Path(ends[:, :2], "arrow", n, legend)
        for n, ends in enumerate(moves)
        if np.ptp(ends, 0).any()
    ]
    dots = by_cluster(space, clusters) + centre_dots(at, centres.centre_names(len(at)))
    yield plot(space, caption, [*arrows, *dots, *(query_dots(space.queries) if queries else [])])
