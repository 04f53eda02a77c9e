"""The working of k-means, as it is shown."""

from collections.abc import Iterator

import numpy as np

from tutor.toolkit.centres import centre_columns, centre_names, distance_cells, nearest_ties
from tutor.toolkit.closing import described
from tutor.toolkit.distances import squared_gaps
from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.partition import braced
from tutor.toolkit.plots import by_cluster, centre_dots, plot, query_dots
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, Table, lines
from tutor.working.entries import members
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import Formula, Word, chain, given, math, result
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, listed, say
from tutor.working.view import View

from . import entries
from .problem import MOST_ITERATIONS, KMeans

_STARTS = {
    "first": "No start is given, so the first # are the centroids.",
    "random": "The centroids are # drawn at random (`seed: #`).",
    "kmeans++": "k-means++ draws # (`seed: #`): one at random, then each with a chance in "
    "proportion to $D^2$, its squared distance to the nearest one drawn so far.",
}


def start(view: View, problem: KMeans, centroids: Floats, rows: list[int]) -> Iterator[Block]:
    space = problem.space
    if problem.clusters is not None:
        yield say("Each is the mean of one of the given clusters.")
        yield _means(view, problem, problem.clusters, centroids)
    else:
        if rows:
            skips = problem.start == "first" and rows != list(range(problem.k))
            chosen = counted(problem.k, "different point" if skips else "point")
            yield say(_STARTS[problem.start], chosen, str(problem.seed))
        if problem.start == "kmeans++":
            yield from _draws(view, problem, rows)
        write = given if space.scale == "none" else result
        yield lines(
            *(
                chain(
                    Word(name, n), *_name(space, centroids[n], rows[n : n + 1]), write(centroids[n])
                )
                for n, name in enumerate(centre_names(problem.k)[: view.rows])
            )
        )
    yield from _plot(view, problem, "The first centroids", problem.clusters, centroids)


def _name(space: Space, centroid: Floats, drawn: list[int]) -> list[Word]:
    """The point that a first centroid lies on, if there is one and it has a name."""
    rows = drawn or np.flatnonzero((space.points == centroid).all(axis=1))[:1].tolist()
    return [] if space.rows.labels else [space.label(row) for row in rows]


def _draws(view: View, problem: KMeans, rows: list[int]) -> Iterator[Table]:
    space = problem.space
    if len(rows) > 1 and view.fits(len(space.points)):
        squared = np.minimum.accumulate(squared_euclidean(space.points, space.points[rows]), axis=1)
        columns = [Column(f"M{n + 1}", over="D² when drawing") for n in range(1, len(rows))]
        table = [
            [space.labelled(r), *(Cell(d, "pick" if r == n else "") for d, n in zip(row, rows[1:]))]
            for r, row in enumerate(squared)
        ]
        yield Table([Column("Point"), *columns], table)


def assignment(
    view: View, problem: KMeans, centroids: Floats, distances: Floats, was: Ints, now: Ints, n: int
) -> Iterator[Block]:
    space, first = problem.space, bool((was < 0).any())
    shown = view.sample(len(now), () if first else np.flatnonzero(was != now)[:4])
    if n == 1 or view.full:
        cells = [(row, m) for row in shown for m in range(problem.k)]
        telling = cells if view.full else [cell for cell in cells if distances[cell]]
        yield view.worked("distances", telling, rule=n == 1)
    columns = [Column("Point"), *centre_columns(centre_names(problem.k), centroids)]
    if first:
        columns.append(Column("Cluster", reveals=True))
    else:
        columns += [Column("was", over="Cluster"), Column("now", over="Cluster", reveals=True)]
        columns += [Column(reveals=True)] if (was != now).any() else []
    rows = []
    for row in shown:
        numbers = [Cell(c + 1, tint=c) for c in (int(was[row]), int(now[row])) if c >= 0]
        note = "moved" if was[row] != now[row] else ""
        line = [space.labelled(row), *distance_cells(distances[row], now[row]), *numbers, note]
        rows.append(line[: len(columns)])
    yield Table(columns, rows, left_out=len(now) - len(shown), posed=True)


def ties(problem: KMeans, rows: Ints, distances: Floats, tied: Bools, now: Ints) -> Iterator[Text]:
    def point(n: int) -> Formula:
        return problem.space.labelled(int(rows[n]))

    yield from nearest_ties(
        point, centre_names(problem.k), distances, tied, now, "where it already is"
    )


def update(
    view: View, problem: KMeans, clusters: Ints, history: list[Floats], moved: Ints, n: int
) -> Iterator[Block]:
    if not moved.size:
        yield say("No point moved, so the means stay as they are and the algorithm stops.")
        return
    yield _means(view, problem, clusters, history[-1])
    for empty in np.flatnonzero(np.bincount(clusters, minlength=problem.k) == 0)[: view.rows]:
        words = (
            "Cluster # is empty, so its centroid moves to the point farthest from its own centroid."
            if problem.refill
            else "Cluster # is empty, so it keeps its centroid (`empty: farthest` would move it)."
        )
        yield say(words, str(empty + 1), role="note")
    yield from _plot(view, problem, f"After iteration {n}", clusters, history[-1], history[0])
    if n == 1 and problem.clusters is None:
        change = say("The centroids have been updated")
    elif moved.size > 8:
        change = say("# moved", counted(moved.size, "point"))
    else:
        change = say("# moved", listed([problem.space.label(row) for row in moved]))
    if n == problem.iterations:
        yield say("#, but the question stops after #.", change, counted(n, "iteration"))
    elif n == MOST_ITERATIONS and problem.iterations is None:
        yield say("#, but # is the limit; `iterations` raises it.", change, counted(n, "iteration"))
    else:
        yield say("#, so another iteration is needed.", change)


def _means(view: View, problem: KMeans, clusters: Ints, centroids: Floats) -> Lines:
    groups = members(clusters, problem.k)[: view.rows]
    return Lines(
        [
            (braced(problem.space.rows, inside, n), entries.mean(problem, clusters, centroids, n))
            for n, inside in enumerate(groups)
        ]
    )


def _plot(
    view: View,
    problem: KMeans,
    caption: str,
    clusters: Ints | None,
    centroids: Floats,
    before: Floats | None = None,
    queries: bool = False,
) -> Iterator[Plot]:
    if not view.plots:
        return
    layers: list[Dots | Path] = []
    for n, ends in enumerate(np.stack([before, centroids], axis=1) if before is not None else ()):
        if (ends[0] != ends[1]).any():
            layers.append(Path(ends[:, :2], "arrow", n, "how a centroid moved"))
    layers += by_cluster(problem.space, clusters)
    layers += centre_dots(centroids, centre_names(problem.k))
    layers += query_dots(problem.space.queries) if queries else []
    yield plot(problem.space, caption, layers)


def errors(
    view: View, problem: KMeans, clusters: Ints, centroids: Floats, squared: Floats
) -> Iterator[Block]:
    space, parts, sse = problem.space, view.latest["cluster sse"], view.latest["sse"]
    assert parts.why and sse.rule and sse.why
    yield say("Add each point's squared distance to its own centroid: #.", sse.rule)
    groups = members(clusters, problem.k)[: view.rows]
    if view.fits(len(clusters)):
        cells = [(row, n) for n, inside in enumerate(groups) for row in inside]
        worked = []
        for row, n in cells if view.full else [c for c in cells if squared[c[0]]][:1]:
            terms = squared_gaps(space.points[row], map(neat, centroids[n]))
            name = math("‖# − #‖^2", space.label(row), f"M{n + 1}")
            worked.append(chain(name, terms, squared[row]))
        yield lines(*worked)
    yield Lines(
        [(braced(space.rows, rows, n), parts.why(n)) for n, rows in enumerate(groups) if rows]
    )
    yield lines(sse.why())


def answer(
    view: View, problem: KMeans, clusters: Ints, at: Floats, sse: float, count: int, converged: bool
) -> Iterator[Text]:
    yield from described(
        problem.space.rows, clusters, problem.k, lambda n: say("centroid #", at[n])
    )
    last = "the last of which changes nothing" if problem.count_last else "and one to confirm it"
    words = f"$SSE = #$, converging in #, {last}." if converged else "$SSE = #$ after #."
    yield say(words, result(sse), counted(count, "iteration"))
    if problem.space.scale != "none":
        yield say("The centroids and the SSE are in scaled units.")


def queries(
    view: View, problem: KMeans, clusters: Ints, centroids: Floats, distances: Floats, placed: Ints
) -> Iterator[Block]:
    shown = view.sample(len(placed))
    cells = [(row, m) for row in shown for m in range(problem.k)]
    yield view.worked("query distances", cells, few=min(problem.k, 4), rule=False)
    columns = [Column("Point"), *centre_columns(centre_names(problem.k), centroids)]
    rows = [
        [problem.space.query(r), *distance_cells(distances[r], placed[r]), placed[r] + 1]
        for r in shown
    ]
    columns.append(Column("Cluster", reveals=True))
    yield Table(columns, rows, left_out=len(placed) - len(shown), posed=True)
    yield from _plot(view, problem, "The final clusters", clusters, centroids, queries=True)


def query_ties(problem: KMeans, distances: Floats, tied: Bools, placed: Ints) -> Iterator[Text]:
    yield from nearest_ties(problem.space.query, centre_names(problem.k), distances, tied, placed)


def placed(view: View, problem: KMeans, clusters: Ints) -> Iterator[Text]:
    def sentence(row: int) -> Text:
        return say("# belongs to cluster #.", problem.space.query(row), str(clusters[row] + 1))

    yield from each_query(view, problem.space, sentence, "new point", "new points")
