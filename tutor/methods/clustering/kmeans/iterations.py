"""Lloyd's iterations: assign each point to its nearest centroid, then move each to its mean.

Each step takes back what the sheet hands it, and the `State` carries that to the next.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from tutor.toolkit import centres
from tutor.toolkit.centres import centre_dim, centre_word, measured
from tutor.toolkit.partition import braced, tied_rows
from tutor.toolkit.plots import by_cluster, centre_dots, plot, query_dots
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Lines
from tutor.working.choices import Choice
from tutor.working.entries import Points
from tutor.working.expressions import Dim, Either, Expr, Known, larger, mean, member_of, total
from tutor.working.figures import Path
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, taken, work
from tutor.working.sheet import Sheet
from tutor.working.ties import earliest, ranked
from tutor.working.view import View

from .problem import KMeans
from .state import MOST_ITERATIONS, State


def iterate(problem: KMeans, first: Floats, sheet: Sheet) -> tuple[State, bool]:
    """From the `first` centroids. Gives the last state, and whether it converged."""
    state = State(problem.space, first)
    if problem.clusters is not None:
        state.assign(problem.clusters)
    limit = problem.iterations or MOST_ITERATIONS
    for n in range(1, limit + 1):
        skip = sheet.skips(n, len(state.clusters))
        with sheet.step(f"Iteration {n}", f"iteration {n}", skip=skip, open_ended=n):
            with sheet.step("Assign each point to its nearest centroid", line=2):
                assign(problem, state, sheet)
            with sheet.step("Move each centroid to its mean", line=3):
                update(problem, state, sheet)
        if sheet.apply(has_converged, state):
            return state, True
        sheet.progress(n, limit)
    return state, False


def assign(problem: KMeans, state: State, sheet: Sheet) -> None:
    if sheet.is_passive:
        rows, tied = state.nearest()
        # A tie is announced even in an iteration that is left out, which needs its working.
        if not tied_rows(tied):
            state.reassign(rows, earliest(tied))
            return
    space, d = state.space, distances(state, sheet)
    was = state.clusters if state.is_assigned else None
    prefer = was if problem.stay else None
    nearest = centres.assigned(sheet, d, "centroid", space.labelled, was is None, prefer=prefer)
    state.assign(nearest.chosen)
    if was is not None:
        sheet.record(_moved(space, state.moved, nearest))
    sheet.show(_assignment_shown, state, d, nearest, was)
    sheet.announce(nearest.ties())


def distances(state: State, sheet: Sheet) -> Quantity:
    space, cluster, feature = state.space, centre_dim(state.k), Dim(state.space.features)
    words = "That is what the previous iteration's centroids give. Measure from the new ones."
    stale = Mistake("stale centroids", words, Known("M", state.before, cluster, feature))
    m = taken(sheet, Known("latest M", state.centroids, cluster, feature), stale)
    x = Known("x", space.points, Dim(space.rows), feature)
    return measured(sheet, space.metric, x, m, ask="the distance from each point to each centroid")


def update(problem: KMeans, state: State, sheet: Sheet) -> None:
    means = state.means()
    if problem.refill and (empty := np.flatnonzero(state.counts == 0)).size:
        farthest = ranked(-state.errors(means))[: len(empty)]
        means[empty] = state.space.points[farthest]
    if sheet.is_passive:
        state.move(means)
        return
    # A student may file them under the iteration that uses them.
    also = f"iteration {state.iterations + 2}/centroids"
    ask, marks = "the new centroids", float(state.moved.size > 0)
    m = centroids(state, means, sheet, key="centroids", ask=ask, also=also, marks=marks)
    state.move(m.array)
    sheet.show(_update_shown, problem, state, m)


def has_converged(state: State) -> bool:
    return not state.moved.size


def _moved(space: Space, moved: Ints, nearest: Choice) -> Points:
    still = "Every point is still nearest to its own centroid."
    return Points(
        key="moved",
        value=moved.tolist(),
        rows=space.rows,
        marks=0,
        ask="the points that change cluster",
        predict="Which points change cluster, if any?",
        why=lambda: nearest.why(moved[0]) if moved.size else say(still),
    )


def _assignment_shown(
    view: View, state: State, d: Quantity, nearest: Choice, was: Ints | None
) -> Iterator[Block]:
    if not state.iterations or view.full:
        # A distance of 0 makes a poor first example.
        cells = [cell for cell in d.cells(view) if view.full or d.array[cell]]
        yield view.worked(d.entry, cells, rule=not state.iterations)
    columns = centres.centre_columns(centres.centre_names(state.k), state.centroids)
    yield centres.assignment_table(view, nearest, columns, was, shows_was=True)


def _update_shown(view: View, problem: KMeans, state: State, m: Quantity) -> Iterator[Block]:
    if not state.moved.size:
        yield say("No point moved, so the means stay as they are and the algorithm stops.")
        return
    yield beside_members(view, state, m)
    if problem.refill:
        fate = "its centroid moves to the point farthest from its own centroid"
    else:
        fate = "it keeps its centroid<< (`empty: farthest` would move it)>>"
    for empty in np.flatnonzero(state.counts == 0)[: view.rows]:
        yield say(f"Cluster {empty + 1} is empty, so {fate}.", role="note")
    caption = f"After iteration {state.iterations}"
    yield from clusters_plot(view, state.space, caption, state.clusters, m.array, state.before)
    yield _whether_to_stop(problem, state)


def _whether_to_stop(problem: KMeans, state: State) -> Text:
    n, moved = state.iterations, state.moved
    if n == 1 and problem.clusters is None:
        change = say("The centroids have been updated")
    elif moved.size > 8:
        change = say("# moved", counted(moved.size, "point"))
    else:
        change = say("# moved", listed([state.space.label(row) for row in moved.tolist()]))
    count = counted(n, "iteration")
    if n == problem.iterations:
        return say("#, but the question stops after #.", change, count)
    if n == MOST_ITERATIONS and problem.iterations is None:
        return say("#, but # is the limit<<; `iterations` raises it>>.", change, count)
    return say("#, so another iteration is needed.", change)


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
