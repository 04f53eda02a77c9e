"""k-means, by Lloyd's algorithm, from its start to its answer.

x is a point, M1 … Mk are the centroids, and d is the distance from each point to each centroid.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import numpy as np

from tutor.problem.refusal import listed as in_words
from tutor.toolkit import centres
from tutor.toolkit.centres import centre_dim, centre_word, measured
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.distances import squared_gaps
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.opening import prepare
from tutor.toolkit.partition import placed
from tutor.toolkit.queries import each_query
from tutor.toolkit.random_points import named, shuffled_blobs
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, lines
from tutor.working.choices import choose
from tutor.working.entries import Axis, Number, Numbers
from tutor.working.expressions import Dim, Known, member_of, total
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .iterations import (
    beside_members,
    centroids,
    clusters_plot,
    has_converged,
    iterate,
    squared_errors,
)
from .problem import KEYS, KMeans, read
from .state import State, first_rows, random_rows, spread_rows

# How each draw picks its rows, and how the working says so.
_DRAWS = {
    "first": (first_rows, "No start is given, so the first # are the centroids."),
    "random": (random_rows, "The centroids are # drawn at random<< (`seed: #`)>>."),
    "kmeans++": (
        spread_rows,
        "k-means++ draws #<< (`seed: #`)>>: one at random, then each with a chance "
        "in proportion to $D^2$, its squared distance to the nearest one drawn so far.",
    ),
}
_ENTRY: dict[str, Any] = {
    "key": "first centroids",
    "ask": "the first centroids",
    "also": "iteration 1/centroids",
}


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
        first = first_centroids(problem, sheet)
        sheet.show(clusters_plot, problem.space, "The first centroids", problem.clusters, first)
    state, converged = iterate(problem, first, sheet)
    with sheet.step("The clusters and their SSE", line=4):
        m = final_centroids(state, sheet)
        sse = sum_of_squared_errors(state, m, sheet)
        count = count_iterations(problem, state, converged, sheet)
    sheet.conclude(answer, problem, state.clusters, m.array, float(sse), count, converged)
    if queries := len(problem.space.queries):
        with sheet.step("Place the new point" + "s" * (queries > 1), line=5):
            place_queries(state, m, sheet)
    score_if_labelled(problem.space, state.clusters, sheet)


def final_centroids(state: State, sheet: Sheet) -> Quantity:
    space, last = state.space, state.clusters
    why = "In the last iteration # is nearest to #."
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
    state.assign(sheet.record(clusters))
    means = state.means() if state.moved.size else state.centroids
    ask = "the final centroids" + ", in scaled units" * (space.scale != "none")
    return centroids(state, means, sheet, slips=False, answer="centroids", ask=ask)


def sum_of_squared_errors(state: State, m: Quantity, sheet: Sheet) -> Quantity:
    errors = squared_errors(state, m)
    point, cluster = errors.dims[0], m.dims[0]
    own = member_of(state.clusters, point, cluster)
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


def count_iterations(problem: KMeans, state: State, converged: bool, sheet: Sheet) -> int:
    uncounted = converged and not problem.count_last
    but = ", but not the last, which changes nothing" if uncounted else ""
    entry = Number(
        answer="iterations",
        value=state.iterations - int(uncounted),
        ask="the number of iterations",
        rule=say(f"Count every pass of distances and assignment{but}."),
        exact=True,
        least=0,
        marks=0.5,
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
        predict="Which cluster does the new point join?" if len(space.queries) == 1 else "",
        rule=centres.nearest_rule("centroid"),
    )
    sheet.show(d.lines, min(state.k, 4), rule=False)
    columns = centres.centre_columns(centres.centre_names(state.k), m.array)
    sheet.show(lambda view: [centres.assignment_table(view, nearest, columns)])
    sheet.show(clusters_plot, space, "The final clusters", state.clusters, m.array, queries=True)
    sheet.announce(nearest.ties())

    def sentence(row: int) -> Text:
        return say("# belongs to cluster #.", space.query(row), str(nearest.chosen[row] + 1))

    sheet.conclude(each_query, space, sentence, "new point", "new points")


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
    yield beside_members(view, state, each)
    yield lines(sse.why())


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


def first_centroids(problem: KMeans, sheet: Sheet) -> Floats:
    space, k = problem.space, problem.k
    if problem.clusters is not None:
        state = State.of_clusters(space, problem.clusters, k)
        m = centroids(state, state.centroids, sheet, **_ENTRY)
        words = "Each is the mean of one of the given clusters."
        sheet.show(lambda view: [say(words), beside_members(view, state, m)])
        return m.array
    if problem.centroids is None:
        draw, _ = _DRAWS[problem.draw]
        rows = draw(space.points, k, Random(problem.seed))
        first = space.points[rows]
        sheet.show(_draw_shown, problem, rows)
    else:
        rows, first = [], space.scaled(problem.centroids)
    entry = Numbers(
        **_ENTRY,
        value=first,
        axes=(centre_dim(k).axis, space.features),
        marks=0,
        units=space.original_units,
        exact=space.scale == "none",
        why=lambda n, _: say("# starts at #.", centre_word(n), result(first[n], first)),
    )
    first = sheet.record(entry)
    sheet.show(_centroids_shown, space, first, rows)
    return first


def _draw_shown(view: View, problem: KMeans, rows: list[int]) -> Iterator[Block]:
    space, (_, words) = problem.space, _DRAWS[problem.draw]
    skips = problem.draw == "first" and rows != list(range(problem.k))
    yield say(words, counted(problem.k, "different point" if skips else "point"), str(problem.seed))
    if problem.draw == "kmeans++" and problem.k > 1 and view.fits(len(space.points)):
        yield table(view, len(space.points), field("Point", space.labelled), *_chances(space, rows))


def _chances(space: Space, rows: list[int]) -> Iterator[Field]:
    """A column of D² for each k-means++ draw after the first."""
    squared = np.minimum.accumulate(squared_euclidean(space.points, space.points[rows]), axis=1)
    for n, drawn in enumerate(rows[1:]):
        cells = [Cell(d, "pick" if row == drawn else "") for row, d in enumerate(squared[:, n])]
        yield field(centre_name(n + 1), cells, over="D² when drawing")


def _centroids_shown(view: View, space: Space, first: Floats, rows: list[int]) -> Iterator[Block]:
    def line(n: int) -> Formula:
        """M1 = A = (1, 2), if it lies on a point that has a name."""
        place = given(first[n]) if space.scale == "none" else result(first[n], first)
        on = rows[n : n + 1] or np.flatnonzero((space.points == first[n]).all(axis=1)).tolist()
        if on and not space.rows.labels:
            return chain(centre_word(n), space.label(on[0]), place)
        return chain(centre_word(n), place)

    yield lines(*map(line, range(len(first))[: view.rows]))


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, k = {"easy": (6, 1, 2), "exam": (7, 2, 2), "hard": (9, 2, 3)}[level]
    data = named(shuffled_blobs(chance, count, features, k))
    starts = sorted(chance.sample(list(data), k))
    return {
        "title": f"k-means with {k} clusters",
        "question": f"Use k-means with Euclidean distance to put these {count} points into {k} "
        f"clusters, starting with {in_words(starts)} as the centroids. "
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
    keys=KEYS,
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
