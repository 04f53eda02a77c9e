"""For each k, the clusters of lowest SSE that k-means finds, and that SSE."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from tutor.toolkit.centres import sse_mistakes
from tutor.toolkit.partition import all_placed, braced, placed
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.entries import Clusters, members
from tutor.working.expressions import Known, total
from tutor.working.formula import Formula, chain, joined, math, result
from tutor.working.linear import neat
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.ties import at_most
from tutor.working.view import View

from ..kmeans.clusters import centroids, squared_errors
from ..kmeans.restarts import MANY_POINTS, best_clusters, draw_starts
from ..kmeans.state import State
from .problem import Search


def best_for_each_k(search: Search, sheet: Sheet) -> list[Ints]:
    space, key = search.space, hash(search.space.points.tobytes())
    if key not in search.found:
        starts, best = draw_starts(space.points, search.k_max, search.starts, search.seed), []
        for k in range(1, search.k_max + 1):
            best.append(best_clusters(space, [rows[:k] for rows in starts]))
            sheet.progress(k**2, search.k_max**2)
        search.found[key] = best
    return search.found[key]


def lowest_sse(search: Search, found: Ints, k: int, sheet: Sheet) -> tuple[Ints, float]:
    """The clusters for this k, and their SSE, as the sheet hands them back."""
    clusters = sheet.record(_clusters_entry(search.space, found, k))
    state, ask = State.of_clusters(search.space, clusters, k), f"the centroids for k = {k}"
    m = centroids(state, state.centroids, sheet, slips=False, key="centroids", ask=ask, marks=0)
    errors = squared_errors(state, m)
    each = Known(errors.symbol, np.bincount(clusters, errors.array, k), m.dims[0])
    terms = each if k > 1 else errors  # the sum that is shown: by cluster, or else by point
    sse = work(
        sheet,
        "SSE",
        total(terms, terms.dims[0]),
        key="sse",
        answer="sse[]",
        ask=f"the lowest SSE for k = {k}",
        mistakes=partial(sse_mistakes, errors, len(clusters)),
        least=0,
        few=0,
    )
    if k == 1:
        sheet.show(_search_shown, search)
    sheet.show(_clusters_shown, state, m, errors.array, sse)
    return clusters, float(sse)


def _clusters_entry(space: Space, found: Ints, k: int) -> Clusters:
    def sse(clusters: Ints) -> float:
        return State.of_clusters(space, clusters, k).sse

    return placed(
        space.rows,
        found,
        k,
        key="clusters",
        marks=0.5 if k > 1 else 0,
        ask=f"the clusters of lowest SSE for k = {k}",
        rule=say("Run k-means from several starts, and keep the clusters of lowest SSE."),
        why=lambda row: say("# is in cluster # of the best run.", space.label(row), found[row] + 1),
        allows=lambda written: all_placed(k, written) and at_most(sse(written), sse(found)),
    )


def _search_shown(view: View, search: Search) -> Iterator[Text]:
    yield say(
        "The SSE adds each point's squared distance to its cluster's centroid $M$. For each "
        "$k$ the clusters are the best of # of k-means from k-means++ starts<< (`seed: #`)>>.",
        counted(search.starts, "run"),
        str(search.seed),
    )
    if len(search.space.points) > MANY_POINTS:
        words = "With so many points, each run starts on a sample, and only the best is finished."
        yield say(words, role="note")


def _clusters_shown(
    view: View, state: State, m: Quantity, errors: Floats, sse: Quantity
) -> Iterator[Block]:
    space, at, k, fits = state.space, m.array, state.k, view.fits(len(errors))
    groups = [(n, rows) for n, rows in enumerate(members(state.clusters, k)) if rows]
    if fits and (k <= 2 or view.full):
        for n, rows in groups if view.full else groups[:1]:
            yield lines(m.why(n, 0), _squares(space.points[rows], at[n], errors[rows], n))
    if k > 1:
        cells = [
            [braced(space.rows, rows, n), result(at[n], at), errors[rows].sum()]
            for n, rows in groups[: view.rows]
        ]
        heads = ["Cluster", "Centroid", "Squared error"]
        if at.shape[1] > 3:
            heads, cells = heads[::2], [row[::2] for row in cells]
        yield Table([*map(Column, heads)], cells, left_out=len(groups) - len(cells))
    yield lines(chain(math("SSE"), result(sse.array)) if k == 1 and fits else sse.why())


def _squares(points: Floats, centroid: Floats, errors: Floats, n: int) -> Formula:
    """Σ‖x − M1‖² = (1 − 2)² + (3 − 2)² = 1 + 1 = 2"""
    square = "(# − #)^2" if len(centroid) == 1 else "‖# − #‖^2"
    terms = [math(square, point, neat(centroid)) for point in points]
    name = math("Σ‖x − #‖^2", centre_name(n))
    return chain(name, joined(" + ", terms), joined(" + ", errors), result(errors.sum()))
