"""k-means, by Lloyd's algorithm.

x is a point, M1 … Mk are the centroids, and d is the distance from each point to each centroid.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, flag, raw, whole
from tutor.problem.nodes import Lazy, Scalar
from tutor.problem.scalars import canonical
from tutor.toolkit.centres import (
    MEAN_RULE,
    centre_columns,
    centre_dim,
    centre_names,
    centre_word,
    choose_nearest,
    cluster_field,
    measured,
    moved_fields,
    squared_errors,
    sse_mistakes,
)
from tutor.toolkit.closing import described, each_query, score_if_labelled
from tutor.toolkit.distances import squared_gaps
from tutor.toolkit.keys import SEED, SPACE_KEYS, need_means, one_of, read_space
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.opening import prepare
from tutor.toolkit.partition import CLUSTERS, K, all_placed, braced, inside, read_k, read_partition
from tutor.toolkit.plots import by_cluster, centre_dots, plot, query_dots
from tutor.toolkit.random_points import and_listed, named, shuffled_blobs
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Lines, lines
from tutor.working.choices import Choice
from tutor.working.entries import Axis, Clusters, Number, Numbers, Points, Reason, members
from tutor.working.expressions import Dim, Expr, Known, larger, mean, total
from tutor.working.figures import Dots, Path
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.linear import neat
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, Unless, taken, work
from tutor.working.sheet import MOST_MARKED, Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import ranked, snap
from tutor.working.view import View

from .incremental import MOST_ITERATIONS, HamerlyBounds, Partition
from .restarts import first_rows, random_rows, spread_rows

# With a larger cluster than this, the means are given without their arithmetic.
MOST_ADDED = 100
CENTROIDS = Key(
    "centroids",
    raw(),
    "Where to start: names, points, random or kmeans++. Default: the first k different rows.",
    aliases=("centers", "centres"),
)
ITERATIONS = Key("iterations", whole(least=1, most=10_000), "Stop after this many. Default: 300.")
TIES = Key(
    "ties",
    choice("first", "stay"),
    "A tied point goes to the lower-numbered cluster (first), or stays where it is (stay).",
)
EMPTY = Key(
    "empty",
    choice("keep", "farthest"),
    "An empty cluster keeps its centroid (keep), or moves to the farthest point (farthest).",
)
COUNT_LAST = Key(
    "count_last", flag(), "Whether the pass that changes nothing counts. Default: true."
)
_DRAWN = {"random": "random", "kmeans++": "kmeans++", "kmeansplusplus": "kmeans++"}
# How each start that is not given picks its rows, and how the working says so.
_STARTS = {
    "first": (first_rows, "No start is given, so the first # are the centroids."),
    "random": (random_rows, "The centroids are # drawn at random (`seed: #`)."),
    "kmeans++": (
        spread_rows,
        "k-means++ draws # (`seed: #`): one at random, then each with a chance in proportion to "
        "$D^2$, its squared distance to the nearest one drawn so far.",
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


class Fit(NamedTuple):
    clusters: Ints
    centroids: Floats
    iterations: int
    converged: bool


def read(given: Given) -> KMeans:
    need_means(given, "k-means", "Use `method: kmedoids`, or another metric.")
    one_of(given, (CENTROIDS, CLUSTERS), "start")
    space = read_space(given, queries=True, target="optional")
    node = given.get(CENTROIDS)
    drawn = _DRAWN.get(canonical(node.text)) if isinstance(node, Scalar) else None
    points = given.points(CENTROIDS, space.data) if node is not None and not drawn else None
    clusters = read_partition(given, space.data) if CLUSTERS in given else None
    if clusters is not None:
        k = read_k(given, len(space.data), CLUSTERS, int(np.max(clusters)) + 1)
    else:
        k = read_k(given, len(space.data), CENTROIDS, None if points is None else len(points))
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
    space = prepare(problem.space, sheet)
    problem = problem._replace(space=space)
    with sheet.step("The first centroids", line=1):
        first = start(problem, sheet)
    fit = iterate(problem, first, sheet)
    with sheet.step("The clusters and their SSE", line=4):
        clusters, m = final_clusters(space, fit, sheet)
        sse = sum_of_squared_errors(space, clusters, m, sheet)
        count = count_iterations(problem, fit, sheet)
    sheet.conclude(answer, problem, clusters, m.array, float(sse), count, fit.converged)
    if len(space.queries):
        with sheet.step("Place the new point" + "s" * (len(space.queries) > 1), line=5):
            place_queries(space, clusters, m, sheet)
    score_if_labelled(space, clusters, sheet)


def start(problem: KMeans, sheet: Sheet) -> Floats:
    space, k = problem.space, problem.k
    entry: dict[str, Any] = {
        "key": "first centroids",
        "ask": "the first centroids",
        "also": "iteration 1/centroids",
    }
    if problem.clusters is not None:
        partition = Partition(space.points, k, problem.clusters)
        m = centroids(space, partition, partition.means(0), sheet, old=np.zeros(()), **entry)
        sheet.show(lambda view: [say("Each is the mean of one of the given clusters.")])
        sheet.show(by_members, space, problem.clusters, m)
        first = m.array
    else:
        if problem.centroids is None:
            rows = _STARTS[problem.start][0](space.points, k, Random(problem.seed))
            first = space.points[rows]
        else:
            rows, first = [], space.scaled(problem.centroids)
        made = Numbers(
            value=first,
            axes=(centre_dim(k).axis, space.features),
            units=space.original_units,
            exact=space.scale == "none",
            marks=0,
            why=lambda n, _: say("# starts at #.", centre_word(n), result(first[n], first)),
            **entry,
        )
        first = sheet.record(made)
        sheet.show(_start_shown, problem, first, rows)
    sheet.show(_start_plot, problem, first)
    return first


def iterate(problem: KMeans, first: Floats, sheet: Sheet) -> Fit:
    """From the `first` centroids, assign the points and move the centroids until no point moves."""
    space, size = problem.space, len(problem.space.points)
    limit, scale = problem.iterations or MOST_ITERATIONS, space.tie_scale
    partition = Partition(space.points, problem.k, problem.clusters)
    # Rounded distances do not keep the triangle inequality.
    bounds = HamerlyBounds(space.metric, size, wanted=size > MOST_MARKED and sheet.carry is None)
    m = old = first
    for n in range(1, limit + 1):
        with sheet.step(
            f"Iteration {n}", f"iteration {n}", skip=sheet.skips(n, size), open_ended=n
        ):
            with sheet.step("Assign each point to its nearest centroid", line=2):
                moved = assign(problem, partition, bounds, _latest(space, m, old, sheet), n, sheet)
            with sheet.step("Move each centroid to its mean", line=3):
                old, m = m, update(problem, partition, m, moved, scale, n, sheet)
        if converged := sheet.apply(has_converged, moved):
            break
        sheet.progress(n, limit)
    return Fit(partition.clusters, m, n, converged)


def assign(
    problem: KMeans, partition: Partition, bounds: HamerlyBounds, m: Known, n: int, sheet: Sheet
) -> Ints:
    """Send each point to its nearest centroid, and give back the rows that moved."""
    space, size = problem.space, len(problem.space.points)
    # An iteration that nobody sees need not measure the points that cannot move.
    rows = bounds.may_move(partition.clusters, m.array) if sheet.skipping else np.arange(size)
    x = _points(space, rows, m.dims[1])
    was = partition.clusters[rows] if partition.clusters[0] >= 0 else None
    d = measured(sheet, space.metric, x, m, ask="the distance from each point to each centroid")
    choice = choose_nearest(
        sheet,
        d,
        "centroid",
        lambda at: space.labelled(int(rows[at])),
        prefer=was if problem.stay else None,
        key="clusters",
        ask="the points in each cluster",
        predict="Which points go in each cluster?" * (was is None),
        possible=partial(all_placed, problem.k),
    )
    moved = partition.assign(rows, choice.chosen)
    bounds.renew(rows, m.array, d.array, choice.chosen)
    if was is not None and not sheet.skipping:
        sheet.record(_moved(space, moved, choice))
    sheet.show(_assignment_shown, m, d, choice, was, n)
    sheet.announce(choice.ties())
    return moved


def update(
    problem: KMeans,
    partition: Partition,
    old: Floats,
    moved: Ints,
    scale: float,
    n: int,
    sheet: Sheet,
) -> Floats:
    """Move each centroid to the mean of its points. An empty cluster keeps its own, or refills."""
    space, new = problem.space, snap(partition.means(old), scale)
    if problem.refill and (empty := np.flatnonzero(partition.counts == 0)).size:
        errors = squared_errors(space, partition.clusters, new)
        new[empty] = space.points[ranked(-errors.array)[: len(empty)]]
    m = centroids(
        space,
        partition,
        new,
        sheet,
        old=old,
        key="centroids",
        ask="the new centroids",
        marks=float(moved.size > 0),
        also=f"iteration {n + 1}/centroids",
    )
    sheet.show(_update_shown, problem, partition, old, m, moved, n)
    return m.array


def has_converged(moved: Ints) -> bool:
    return not moved.size


def centroids(
    space: Space,
    partition: Partition,
    value: Floats,
    sheet: Sheet,
    old: Floats | None = None,
    **entry: Any,
) -> Quantity:
    """Record each cluster's mean, whose `value` comes from the partition's running sums.

    Mistakes are looked for only where the means replace `old` centroids, and not where repeated.
    """
    point, cluster, feature = Dim(space.rows), centre_dim(partition.k), Dim(space.features, True)
    x, own = Known("x", space.points, point, feature), inside(partition.clusters, point, cluster)
    empty = partition.counts == 0

    def mistakes() -> Iterator[Mistake]:
        if old is not None:
            before = Known("M", np.broadcast_to(old, value.shape), cluster, feature)
            counts = Known("n", partition.counts, cluster)
            yield from _mean_mistakes(total(x, point, own), counts, before, len(point))

    return work(
        sheet,
        "M",
        mean(x, point, where=own),
        value=value,
        name=lambda n, _: centre_word(n),
        rule=MEAN_RULE,
        unless=[Unless(Known("", empty, cluster), value, "$# = #$")] if empty.any() else [],
        mistakes=mistakes,
        generic=False,
        shared=old is not None,
        stages=None if partition.counts.max() <= MOST_ADDED else [],
        rivals=cluster,
        units=space.original_units,
        few=0,
        **entry,
    )


def _mean_mistakes(sums: Expr, n: Known, old: Known, size: int) -> Iterator[Mistake]:
    with_old = "That is what comes of counting the old centroid as one more point."
    yield Mistake("old centroid counted as a point", with_old, (sums + old) / (n + 1))
    for what, count in (
        ("the number of all the points", size),
        ("k", len(n.array)),
        ("one too many", n + 1),
        ("one too few", larger(n - 1, 1)),
    ):
        words = f"That is the sum divided by {what}. Divide by the number of points in the cluster."
        yield Mistake("divided by the wrong count", words, sums / count)
    yield Mistake(
        "sum not divided", "That is the sum of the points. Divide it by their number.", sums
    )


def _latest(space: Space, new: Floats, old: Floats, sheet: Sheet) -> Known:
    dims = centre_dim(len(new)), Dim(space.features, vector=True)
    stale = "That is what the previous iteration's centroids give. Measure from the new ones."
    return taken(
        sheet, Known("M", new, *dims), Mistake("stale centroids", stale, Known("M", old, *dims))
    )


def _points(space: Space, rows: Ints, feature: Dim) -> Known:
    if len(rows) == len(space.points):
        return Known("x", space.points, Dim(space.rows), feature)
    names = Lazy(lambda at: space.rows.names[rows[at]], range(len(rows)))
    return Known("x", space.points.take(rows, axis=0), Dim(names), feature)


def _moved(space: Space, moved: Ints, choice: Choice) -> Points:
    def why() -> Reason:
        if moved.size:
            return choice.why(int(moved[0]))
        return say("Every point is still nearest to its own centroid.")

    return Points(
        key="moved",
        value=moved.tolist(),
        rows=space.rows,
        marks=0,
        ask="the points that change cluster",
        predict="Which points change cluster, if any?",
        why=why,
    )


def final_clusters(space: Space, fit: Fit, sheet: Sheet) -> tuple[Ints, Quantity]:
    k, why = len(fit.centroids), "In the last iteration # is nearest to #."
    clusters = sheet.record(
        Clusters(
            answer="clusters",
            value=fit.clusters,
            rows=space.rows,
            k=k,
            marks=3,
            ask="the final clusters",
            rule=say("They are the clusters of the last iteration."),
            why=lambda row: say(why, space.label(row), centre_word(fit.clusters[row])),
            possible=partial(all_placed, k),
        )
    )
    partition = Partition(space.points, k, clusters)
    # A student's final clusters may differ from those of their last iteration.
    value = partition.means(fit.centroids) if (clusters != fit.clusters).any() else fit.centroids
    ask = "the final centroids" + ", in scaled units" * (space.scale != "none")
    return clusters, centroids(space, partition, value, sheet, answer="centroids", ask=ask)


def sum_of_squared_errors(space: Space, clusters: Ints, m: Quantity, sheet: Sheet) -> Quantity:
    errors = squared_errors(space, clusters, m.array)
    point, cluster = errors.dims[0], m.dims[0]
    own = inside(clusters, point, cluster)
    each = work(
        sheet,
        "SSE",
        total(errors, point, where=own),
        value=np.bincount(clusters, errors.array, len(cluster)).astype(float),
        name=lambda n: math("SSE_#", n + 1),
        key="cluster sse",
        ask="each cluster's sum of squared errors",
        mistakes=partial(sse_mistakes, errors, len(point), own),
        least=0,
        marks=0,
        few=0,
    )
    ask, rule = "the sum of squared errors (SSE)", each.entry.rule
    sse = work(sheet, "SSE", total(each, cluster), answer="sse", ask=ask, rule=rule, least=0, few=0)
    sheet.show(_errors_shown, space, clusters, m.array, errors.array, rule)
    sheet.show(by_members, space, clusters, each)
    sheet.show(sse.lines, rule=False)
    return sse


def count_iterations(problem: KMeans, fit: Fit, sheet: Sheet) -> int:
    entry = Number(
        answer="iterations",
        value=fit.iterations - (fit.converged and not problem.count_last),
        exact=True,
        least=0,
        marks=0.5,
        ask="the number of iterations",
        rule=say("Count every pass of distances and assignment."),
    )
    return int(sheet.record(entry))


def place_queries(space: Space, clusters: Ints, m: Quantity, sheet: Sheet) -> None:
    x, k = Known("x", space.queries, Dim(space.query_rows), m.dims[1]), len(m.array)
    ask = "the distance from each new point to each final centroid"
    d = measured(sheet, space.metric, x, m, key="query distances", ask=ask, marks=0.5)
    placed = choose_nearest(
        sheet,
        d,
        "centroid",
        space.query,
        labels=Axis([str(n + 1) for n in range(k)], unordered=True),
        answer="predictions",
        ask="the number of each new point's cluster",
        predict="Which cluster does the new point join?" * (len(space.queries) == 1),
    )
    sheet.show(d.lines, min(k, 4), rule=False)
    sheet.show(_queries_shown, space, clusters, m, placed)
    sheet.announce(placed.ties())

    def sentence(row: int) -> Text:
        return say("# belongs to cluster #.", space.query(row), str(placed.chosen[row] + 1))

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
        yield field(f"M{n + 2}", cells, over="D² when drawing")


def _start_plot(view: View, problem: KMeans, first: Floats) -> Iterator[Block]:
    if view.plots:
        layers = dots(problem.space, problem.clusters, first)
        yield plot(problem.space, "The first centroids", layers)


def _assignment_shown(
    view: View, m: Known, d: Quantity, choice: Choice, was: Ints | None, n: int
) -> Iterator[Block]:
    now, k = choice.chosen, len(m.array)
    moved = np.flatnonzero(now != (now if was is None else was))
    if n == 1 or view.full:
        # A distance of 0 makes a poor first example.
        cells = [(row, c) for row in view.sample(len(now), moved[:4]) for c in range(k)]
        yield view.worked(d.entry, [c for c in cells if view.full or d.array[c]], rule=n == 1)
    fields = _distance_fields(m, choice)
    if was is None:
        fields += [cluster_field("Cluster", now, reveals=True)]
    else:
        fields += [cluster_field("was", was, over="Cluster")]
        fields += [cluster_field("now", now, over="Cluster", reveals=True), *moved_fields(moved)]
    yield table(view, len(now), *fields, decisive=moved[:4], posed=True)


def _distance_fields(m: Known, choice: Choice) -> list[Field]:
    columns = centre_columns(centre_names(len(m.array)), m.array)
    return [field("Point", choice.row), *choice.score_fields(columns)]


def _update_shown(
    view: View, problem: KMeans, partition: Partition, old: Floats, m: Quantity, moved: Ints, n: int
) -> Iterator[Block]:
    if not moved.size:
        yield say("No point moved, so the means stay as they are and the algorithm stops.")
        return
    yield from by_members(view, problem.space, partition.clusters, m)
    words = (
        "Cluster # is empty, so its centroid moves to the point farthest from its own centroid."
        if problem.refill
        else "Cluster # is empty, so it keeps its centroid (`empty: farthest` would move it)."
    )
    for empty in np.flatnonzero(partition.counts == 0)[: view.rows]:
        yield say(words, str(empty + 1), role="note")
    if view.plots:
        arrows = [
            Path(ends[:, :2], "arrow", c, "how a centroid moved")
            for c, ends in enumerate(np.stack([old, m.array], axis=1))
            if (ends[0] != ends[1]).any()
        ]
        layers = [*arrows, *dots(problem.space, partition.clusters, m.array)]
        yield plot(problem.space, f"After iteration {n}", layers)
    yield _what_next(problem, moved, n)


def _what_next(problem: KMeans, moved: Ints, n: int) -> Text:
    if n == 1 and problem.clusters is None:
        change = say("The centroids have been updated")
    elif moved.size > 8:
        change = say("# moved", counted(moved.size, "point"))
    else:
        change = say("# moved", listed([problem.space.label(row) for row in moved]))
    if n == problem.iterations:
        return say("#, but the question stops after #.", change, counted(n, "iteration"))
    if n == MOST_ITERATIONS and problem.iterations is None:
        return say(
            "#, but # is the limit; `iterations` raises it.", change, counted(n, "iteration")
        )
    return say("#, so another iteration is needed.", change)


def by_members(view: View, space: Space, clusters: Ints, each: Quantity) -> Iterator[Lines]:
    """A layout: each cluster's points, and beside them the arithmetic of its mean or its SSE."""
    groups = members(clusters, len(each.array))[: view.rows]
    first = [0] * (len(each.dims) - 1)
    yield Lines(
        [(braced(space.rows, rows, n), each.why(n, *first)) for n, rows in enumerate(groups)]
    )


def dots(space: Space, clusters: Ints | None, at: Floats) -> list[Dots]:
    return by_cluster(space, clusters) + centre_dots(at, centre_names(len(at)))


def _errors_shown(
    view: View, space: Space, clusters: Ints, at: Floats, errors: Floats, rule: Any
) -> Iterator[Block]:
    def worked(row: int) -> Formula:
        name = math("‖# − #‖^2", space.label(row), f"M{clusters[row] + 1}")
        return chain(
            name, squared_gaps(space.points[row], map(neat, at[clusters[row]])), errors[row]
        )

    yield say("Add each point's squared distance to its own centroid: #.", rule)
    if view.fits(len(clusters)):
        rows = np.argsort(clusters, kind="stable")
        yield lines(*map(worked, rows if view.full else rows[errors[rows] > 0][:1]))


def _queries_shown(
    view: View, space: Space, clusters: Ints, m: Quantity, placed: Choice
) -> Iterator[Block]:
    fields = *_distance_fields(m, placed), cluster_field("Cluster", placed.chosen, reveals=True)
    yield table(view, len(placed.chosen), *fields, posed=True)
    if view.plots:
        layers = dots(space, clusters, m.array) + query_dots(space.queries)
        yield plot(space, "The final clusters", layers)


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
    lambda moved: True,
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
