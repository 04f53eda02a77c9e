"""The first centroids of k-means: given, drawn, or the means of given clusters."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from tutor.toolkit.centres import centre_dim, centre_word
from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Cell, lines
from tutor.working.entries import Numbers
from tutor.working.formula import Formula, chain, given, result
from tutor.working.prose import counted, say
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.tables import Field, field, table
from tutor.working.view import View

from .clusters import beside_members, centroids
from .draws import first_rows, random_rows, spread_rows
from .problem import KMeans
from .state import State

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
