"""k-means, by Lloyd's algorithm.

x is a point, M1 … Mk are the centroids, and d is the distance from each point to each centroid.
Each step of `solve` takes back what the sheet hands it, and the `State` carries that to the next.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, flag, raw, whole
from tutor.problem.nodes import Scalar
from tutor.problem.scalars import canonical
from tutor.toolkit import centres, partition
from tutor.toolkit.centres import centre_dim, centre_word, measured, squared_errors
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.distances import squared_gaps
from tutor.toolkit.keys import SEED, SPACE_KEYS, need_means, one_of, read_space
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.opening import prepare
from tutor.toolkit.partition import CLUSTERS, K, braced, inside, placed, some_rows
from tutor.toolkit.plots import by_cluster, centre_dots, plot, query_dots
from tutor.toolkit.queries import each_query
from tutor.toolkit.random_points import and_listed, named, shuffled_blobs
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, lines
from tutor.working.choices import Choice, choose
from tutor.working.entries import Axis, Number, Numbers, Points
from tutor.working.expressions import Dim, Either, Expr, Known, larger, mean, total
from tutor.working.figures import Path
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.linear import neat
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, taken, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.tables import Field, field, table
from tutor.working.ties import ranked
from tutor.working.view import View

from .restarts import first_rows, random_rows, spread_rows
from .state import MOST_ITERATIONS, State

# With a larger cluster than this, the means are given without their arithmetic.
MOST_ADDED = 100
CENTROIDS = Key(
    "centroids",
    raw(),
    "Where to start: names, points, random or kmeans++. Default: the first k different rows.",
    aliases=("centers", "centres"),
    says="Start from the centroids #.",
)
ITERATIONS = Key(
    "iterations",
    whole(least=1, most=10_000),
    "Stop after this many. Default: 300.",
    says="Stop after # iteration(s).",
)
TIES = Key(
    "ties",
    choice("first", "stay"),
    "A tied point goes to the lower-numbered cluster (first), or stays where it is (stay).",
    says={
        "first": "A tied point goes to the lower-numbered cluster.",
        "stay": "A tied point stays in its cluster.",
    },
)
EMPTY = Key(
    "empty",
    choice("keep", "farthest"),
    "An empty cluster keeps its centroid (keep), or moves to the farthest point (farthest).",
    says={
        "keep": "An empty cluster keeps its centroid.",
        "farthest": "An empty cluster moves to the farthest point.",
    },
)
COUNT_LAST = Key(
    "count_last",
    flag(),
    "Whether the pass that changes nothing counts. Default: true.",
    says={
        True: "Count the pass that changes nothing.",
        False: "Do not count the pass that changes nothing.",
    },
)
_DRAWN = {"random": "random", "kmeans++": "kmeans++", "kmeansplusplus": "kmeans++"}
# How each start that is not given picks its rows, and how the working says so.
_STARTS = {
    "first": (first_rows, "No start is given, so the first # are the centroids."),
    "random": (random_rows, "The centroids are # drawn at random<< (`seed: #`)>>."),
    "kmeans++": (
        spread_rows,
        "k-means++ draws #<< (`seed: #`)>>: one at random, then each with a chance "
        "in proportion to $D^2$, its squared distance to the nearest one drawn so far.",
    ),
}


class KMeans(NamedTuple):
    """`start` is first, random, kmeans++, or else given: then by `centroids` or by `clusters`."""

    space: Space
    k: int
    start: str = "first"
    centroids: Floats | None = None
    clusters: Ints | None = None
    iterations: int | None = None
    seed: int = 0
    stay: bool = False
    refill: bool = False
    count_last: bool = True


def read(given: Given) -> KMeans:
    need_means(given, "k-means", "Use `method: kmedoids`, or another metric.")
    one_of(given, (CENTROIDS, CLUSTERS), "start")
    space = read_space(given, queries=True, target="optional")
    node = given.get(CENTROIDS)
    drawn = _DRAWN.get(canonical(node.text)) if isinstance(node, Scalar) else None
    points = given.points(CENTROIDS, space.data) if node is not None and not drawn else None
    clusters = partition.read_partition(given, space.data) if CLUSTERS in given else None
    if clusters is not None:
        k = partition.read_k(given, len(space.data), CLUSTERS, int(np.max(clusters)) + 1)
    else:
        k = partition.read_k(
            given, len(space.data), CENTROIDS, None if points is None else len(points)
        )
    return KMeans(
        space,
        k,
        drawn or ("first" if points is None and clusters is None else "given"),
        points,
        clusters,
        given.get(ITERATIONS),
        given.get(SEED, 0),
        stay=given.get(TIES) == "stay",
        refill=given.get(EMPTY) == "farthest",
        count_last=given.get(COUNT_LAST, True),
    )


def algorithm(_: KMeans) -> list[str]:
    return [
        "Choose $k$ centroids to start from.",
        "Assign each point to its nearest centroid.",
        "Move each centroid to the mean of its points. If a point changed cluster, go to 2.",
        "Add up the squared errors.",
        "A new point joins its nearest centroid.",
    ]


def solve(problem: KMeans, sheet: Sheet) -> None:
    problem = problem._replace(space=prepare(problem.space, sheet))
    with sheet.step("The first centroids", line=1):
        first = start(problem, sheet)
        sheet.show(_plot, problem.space, "The first centroids", problem.clusters, first)
    state, converged = iterate(problem, first, sheet)
    with sheet.step("The clusters and their SSE", line=4):
        m = final_centroids(state, sheet)
        sse = sum_of_squared_errors(state, m, sheet)
        count = count_iterations(state.iterations - (converged and not problem.count_last), sheet)
    sheet.conclude(answer, problem, state.clusters, m.array, float(sse), count, converged)
    if queries := len(problem.space.queries):
        with sheet.step("Place the new point" + "s" * (queries > 1), line=5):
            place_queries(state, m, sheet)
    score_if_labelled(problem.space, state.clusters, sheet)


def start(problem: KMeans, sheet: Sheet) -> Floats:
    space, k = problem.space, problem.k
    key, ask, also = "first centroids", "the first centroids", "iteration 1/centroids"
    if problem.clusters is not None:
        state = State(space, np.zeros((k, space.points.shape[1])), problem.clusters)
        m = centroids(state, state.means(), sheet, key=key, ask=ask, also=also)
        words = "Each is the mean of one of the given clusters."
        sheet.show(lambda view: [say(words), _beside_members(view, state, m)])
        return m.array
    if problem.centroids is None:
        rows = _STARTS[problem.start][0](space.points, k, Random(problem.seed))
        first = space.points[rows]
    else:
        rows, first = [], space.scaled(problem.centroids)
    entry = Numbers(
        key=key,
        value=first,
        axes=(centre_dim(k).axis, space.features),
        ask=ask,
        also=also,
        marks=0,
        units=space.original_units,
        exact=space.scale == "none",
        why=lambda n, _: say("# starts at #.", centre_word(n), result(first[n], first)),
    )
    first = sheet.record(entry)
    sheet.show(_start_shown, problem, first, rows)
    return first


def iterate(problem: KMeans, first: Floats, sheet: Sheet) -> tuple[State, bool]:
    """Lines 2 and 3, from the `first` centroids. Gives the last state, and whether it converged."""
    state = State(problem.space, first, problem.clusters, rounded=sheet.carry is not None)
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
    space, first = state.space, bool(state.clusters[0] < 0)
    # An iteration that nobody sees need not measure the points that cannot move.
    rows = state.may_move() if sheet.skipping else np.arange(len(space.points))
    was = None if first else state.clusters.take(rows)
    d, prefer = distances(state, _points(space, rows), sheet), was if problem.stay else None
    nearest = centres.assigned(
        sheet, d, "centroid", lambda at: space.labelled(int(rows[at])), first, prefer=prefer
    )
    state.assign(rows, nearest.chosen, d.array)
    if not first and not sheet.skipping:
        sheet.record(_moved(space, state.moved, nearest))
    sheet.show(_assignment_shown, state, d, nearest, was)
    sheet.announce(nearest.ties())


def distances(state: State, x: Known, sheet: Sheet) -> Quantity:
    dims, ask = (centre_dim(state.k), x.dims[1]), "the distance from each point to each centroid"
    words = "That is what the previous iteration's centroids give. Measure from the new ones."
    stale = Mistake("stale centroids", words, Known("M", state.before, *dims))
    m = taken(sheet, Known("latest M", state.centroids, *dims), stale)
    return measured(sheet, state.space.metric, x, m, ask=ask)


def update(problem: KMeans, state: State, sheet: Sheet) -> None:
    means = state.means()
    if problem.refill and (empty := np.flatnonzero(state.counts == 0)).size:
        errors = squared_errors(state.space, state.clusters, means)
        means[empty] = state.space.points[ranked(-errors.array)[: len(empty)]]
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


def centroids(
    state: State, means: Floats, sheet: Sheet, slips: bool = True, **entry: Any
) -> Quantity:
    """Record the `means`, which come from the state's running sums, with their formula.

    Where they are only repeated, no `slips` are looked for.
    """
    space, cluster = state.space, centre_dim(state.k)
    x, n = _points(space), Known("n", state.counts, cluster)
    own = inside(state.clusters, x.dims[0], cluster)
    found, old = (Known("M", at, cluster, x.dims[1]) for at in (means, state.centroids))
    return work(
        sheet,
        "M",
        Either(n, mean(x, x.dims[0], where=own), found),  # an empty cluster has no mean
        value=means,
        name=lambda at, _: centre_word(at),
        rule=centres.MEAN_RULE,
        mistakes=partial(_mean_mistakes, x, own, n, old) if slips else (),
        generic=False,
        shared=slips,
        stages=None if state.counts.max() <= MOST_ADDED else [],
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


def _points(space: Space, rows: Ints | None = None) -> Known:
    feature = Dim(space.features, vector=True)
    if rows is None or len(rows) == len(space.points):
        return Known("x", space.points, Dim(space.rows), feature)
    point = Dim(some_rows(Axis(space.rows.names), rows))
    return Known("x", space.points.take(rows, axis=0), point, feature)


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


def final_centroids(state: State, sheet: Sheet) -> Quantity:
    space, last, why = state.space, state.clusters, "In the last iteration # is nearest to #."
    clusters = placed(
        space.rows,
        last,
        state.k,
        answer="clusters",
        marks=3,
        ask="the final clusters",
        rule=say("They are the clusters of the last iteration."),
        why=lambda row: say(why, space.label(row), centre_word(int(last[row]))),
    )
    # A student's final clusters may differ from those of their last iteration.
    state.assign(np.arange(len(last)), sheet.record(clusters))
    means = state.means() if state.moved.size else state.centroids
    ask = "the final centroids" + ", in scaled units" * (space.scale != "none")
    return centroids(state, means, sheet, slips=False, answer="centroids", ask=ask)


def sum_of_squared_errors(state: State, m: Quantity, sheet: Sheet) -> Quantity:
    errors = squared_errors(state.space, state.clusters, m.array)
    point, cluster = errors.dims[0], m.dims[0]
    own = inside(state.clusters, point, cluster)
    each = work(
        sheet,
        "SSE",
        total(errors, point, where=own),
        value=np.bincount(state.clusters, errors.array, state.k).astype(float),
        name=lambda n: math("SSE_#", n + 1),
        key="cluster sse",
        ask="each cluster's sum of squared errors",
        mistakes=partial(centres.sse_mistakes, errors, len(point), own),
        least=0,
        marks=0,
        few=0,
    )
    ask, rule = "the sum of squared errors (SSE)", each.entry.rule
    sse = work(sheet, "SSE", total(each, cluster), answer="sse", ask=ask, rule=rule, least=0, few=0)
    sheet.show(_errors_shown, state, m.array, errors.array, each, sse)
    return sse


def count_iterations(count: int, sheet: Sheet) -> int:
    ask, rule = "the number of iterations", say("Count every pass of distances and assignment.")
    entry = Number(
        answer="iterations", value=count, ask=ask, rule=rule, exact=True, least=0, marks=0.5
    )
    return int(sheet.record(entry))


def place_queries(state: State, m: Quantity, sheet: Sheet) -> None:
    space, ask = state.space, "the distance from each new point to each final centroid"
    x = Known("x", space.queries, Dim(space.query_rows), m.dims[1])
    d = measured(sheet, space.metric, x, m, key="query distances", ask=ask, marks=0.5)
    nearest = choose(
        sheet,
        d,
        centres.NEAREST,
        row=space.query,
        option=centre_word,
        labels=Axis([str(n + 1) for n in range(state.k)], unordered=True),
        answer="predictions",
        ask="the number of each new point's cluster",
        predict="Which cluster does the new point join?" * (len(space.queries) == 1),
        rule=centres.nearest_rule("centroid"),
    )
    sheet.show(d.lines, min(state.k, 4), rule=False)
    sheet.show(lambda view: [centres.assignment_table(view, nearest, _columns(m.array))])
    sheet.show(_plot, space, "The final clusters", state.clusters, m.array, queries=True)
    sheet.announce(nearest.ties())

    def sentence(row: int) -> Text:
        return say("# belongs to cluster #.", space.query(row), str(nearest.chosen[row] + 1))

    sheet.conclude(each_query, space, sentence, "new point", "new points")


def _start_shown(view: View, problem: KMeans, first: Floats, rows: list[int]) -> Iterator[Block]:
    space = problem.space
    if rows:
        skips = problem.start == "first" and rows != list(range(problem.k))
        chosen = counted(problem.k, "different point" if skips else "point")
        yield say(_STARTS[problem.start][1], chosen, str(problem.seed))
    if problem.start == "kmeans++" and problem.k > 1 and view.fits(len(space.points)):
        yield table(view, len(space.points), field("Point", space.labelled), *_draws(space, rows))

    def line(n: int) -> Formula:
        """M1 = A = (1, 2), if it lies on a point that has a name."""
        on = rows[n : n + 1] or np.flatnonzero((space.points == first[n]).all(axis=1))[:1].tolist()
        place = given(first[n]) if space.scale == "none" else result(first[n], first)
        return chain(centre_word(n), *map(space.label, [] if space.rows.labels else on), place)

    yield lines(*map(line, range(problem.k)[: view.rows]))


def _draws(space: Space, rows: list[int]) -> Iterator[Field]:
    squared = np.minimum.accumulate(squared_euclidean(space.points, space.points[rows]), axis=1)
    for n, drawn in enumerate(rows[1:]):
        cells = [Cell(d, "pick" if row == drawn else "") for row, d in enumerate(squared[:, n])]
        yield field(centre_name(n + 1), cells, over="D² when drawing")


def _assignment_shown(
    view: View, state: State, d: Quantity, nearest: Choice, was: Ints | None
) -> Iterator[Block]:
    if not state.iterations or view.full:
        # A distance of 0 makes a poor first example.
        cells = [cell for cell in d.cells(view) if view.full or d.array[cell]]
        yield view.worked(d.entry, cells, rule=not state.iterations)
    yield centres.assignment_table(view, nearest, _columns(state.centroids), was, shows_was=True)


def _columns(at: Floats) -> list[Column]:
    return centres.centre_columns(centres.centre_names(len(at)), at)


def _update_shown(view: View, problem: KMeans, state: State, m: Quantity) -> Iterator[Block]:
    space, moved, n = state.space, state.moved, state.iterations
    if not moved.size:
        yield say("No point moved, so the means stay as they are and the algorithm stops.")
        return
    yield _beside_members(view, state, m)
    fate = "it keeps its centroid<< (`empty: farthest` would move it)>>"
    fate = (
        "its centroid moves to the point farthest from its own centroid" if problem.refill else fate
    )
    for empty in np.flatnonzero(state.counts == 0)[: view.rows]:
        yield say(f"Cluster {empty + 1} is empty, so {fate}.", role="note")
    yield from _plot(view, space, f"After iteration {n}", state.clusters, m.array, state.before)
    if n == 1 and problem.clusters is None:
        change = say("The centroids have been updated")
    elif moved.size > 8:
        change = say("# moved", counted(moved.size, "point"))
    else:
        change = say("# moved", listed([space.label(row) for row in moved.tolist()]))
    if n == problem.iterations:
        yield say("#, but the question stops after #.", change, counted(n, "iteration"))
    elif n == MOST_ITERATIONS and problem.iterations is None:
        yield say(
            "#, but # is the limit<<; `iterations` raises it>>.", change, counted(n, "iteration")
        )
    else:
        yield say("#, so another iteration is needed.", change)


def _beside_members(view: View, state: State, each: Quantity) -> Lines:
    """Each cluster's points, and the arithmetic of its mean or its SSE."""
    groups = (np.flatnonzero(state.clusters == n) for n in range(state.k)[: view.rows])
    rows, first = state.space.rows, [0] * (len(each.dims) - 1)
    return Lines([(braced(rows, group, n), each.why(n, *first)) for n, group in enumerate(groups)])


def _plot(
    view: View,
    space: Space,
    caption: str,
    clusters: Ints | None,
    at: Floats,
    before: Floats | None = None,
    queries: bool = False,
) -> Iterator[Block]:
    if view.plots:
        moves = enumerate(np.stack([at if before is None else before, at], axis=1))
        legend = "how a centroid moved"
        arrows = [
            Path(ends[:, :2], "arrow", n, legend) for n, ends in moves if np.ptp(ends, 0).any()
        ]
        dots = by_cluster(space, clusters) + centre_dots(at, centres.centre_names(len(at)))
        yield plot(space, caption, [*arrows, *dots, *query_dots(space.queries) * queries])


def _errors_shown(
    view: View, state: State, at: Floats, errors: Floats, each: Quantity, sse: Quantity
) -> Iterator[Block]:
    space, clusters = state.space, state.clusters

    def worked(row: int) -> Formula:
        name = math("‖# − #‖^2", space.label(row), centre_name(clusters[row]))
        terms = squared_gaps(space.points[row], map(neat, at[clusters[row]]))
        return chain(name, terms, errors[row])

    yield say("Add each point's squared distance to its own centroid: #.", sse.entry.rule)
    if view.fits(len(clusters)):
        rows = np.argsort(clusters, kind="stable")
        yield lines(*map(worked, rows if view.full else rows[errors[rows] > 0][:1]))
    yield from (_beside_members(view, state, each), lines(sse.why()))


def answer(
    view: View, problem: KMeans, clusters: Ints, at: Floats, sse: float, count: int, converged: bool
) -> Iterator[Text]:
    rows = problem.space.rows
    yield from described(rows, clusters, problem.k, lambda n: say("centroid #", result(at[n], at)))
    last = "the last of which changes nothing" if problem.count_last else "and one to confirm it"
    words = f"$SSE = #$, converging in #, {last}." if converged else "$SSE = #$ after #."
    yield say(words, result(sse), counted(count, "iteration"))
    if problem.space.scale != "none":
        yield say("The centroids and the SSE are in scaled units.")


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, k = {"easy": (6, 1, 2), "exam": (7, 2, 2), "hard": (9, 2, 3)}[level]
    data = named(shuffled_blobs(chance, count, features, k))
    starts = sorted(chance.sample(list(data), k))
    return {
        "title": f"k-means with {k} clusters",
        "question": f"Use k-means with Euclidean distance to put these {count} points into {k} "
        f"clusters, starting with {and_listed(starts)} as the centroids. "
        "Give the final clusters, their centroids and the SSE.",
        "ask": ["clusters", "centroids", "sse"],
        "k": k,
        "data": data,
        "centroids": starts,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    lengths = {"easy": (2, 3), "exam": (3,), "hard": (3, 4)}[level]
    return answer["iterations"] in lengths and all(len(rows) > 1 for rows in answer["clusters"])


STOPPED_EARLY = Slip(
    "stopped early",
    "That is the state before the end. Go on until an assignment repeats.",
    has_converged,
    lambda state: True,
)
CONVENTIONS = (
    Slip(
        "last pass not counted",
        "Some courses do not count the last pass, which changes nothing. Here it counts.",
        keys={"count_last": "false"},
        when=lambda problem: problem.count_last,
        convention=True,
    ),
    Slip(
        "empty cluster restarted",
        "Some courses move an empty cluster's centroid to the farthest point. Here it stays.",
        keys={"empty": "farthest"},
        when=lambda problem: not problem.refill,
        convention=True,
    ),
)
METHOD = Method(
    title="k-means clustering",
    keys=(*SPACE_KEYS, K, CENTROIDS, CLUSTERS, ITERATIONS, QUERY, SEED, TIES, EMPTY, COUNT_LAST),
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*CONVENTIONS, STOPPED_EARLY, *SPACE_SLIPS),
    generator=Generator(draft, suits),
    starter="""\
method: kmeans
k: 2                  # how many clusters
data: A(1, 1), B(2, 1), C(4, 3), D(5, 4), E(1, 2)
centroids: A, B       # where to start: names, points, random or kmeans++
query: (4, 4)         # optional: a new point to place
""",
)
