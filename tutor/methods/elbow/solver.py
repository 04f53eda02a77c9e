"""The elbow is the k whose SSE lies farthest below the chord from the first SSE to the last."""

import numpy as np

from tutor.methods.kmeans.solver import squared_errors
from tutor.methods.space.closing import score_if_labelled
from tutor.methods.space.opening import prepare
from tutor.methods.space.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import largest, snap

from . import entries, layout
from .problem import Elbow
from .search import best_clusters, centroids_of


def algorithm(_: Elbow) -> list[str]:
    return [
        "For each $k$, find the clusters of lowest SSE, by k-means from several starts.",
        "Plot the SSE against $k$, and draw the chord from the first point to the last.",
        "The elbow is the $k$ that lies farthest below the chord.",
    ]


def solve(problem: Elbow, sheet: Sheet) -> None:
    space = prepare(problem.space, sheet) if problem.space else None
    if space:
        fits = [fit(problem, space, k, sheet) for k in range(1, problem.k_max + 1)]
        sse = np.array([total for _, total in fits])
    else:
        sse = np.array(problem.sse)
        sheet.report("sse", problem.sse)
        with sheet.step("Data"):
            sheet.show(layout.given_sse, sse)
    with sheet.step("The curve and its chord", line=2):
        chord = sheet.record(entries.chord(sse, np.linspace(sse[0], sse[-1], len(sse))))
        gaps = sheet.record(entries.gaps(sse, chord, snap(chord - sse, sse.max())))
        sheet.show(layout.curve, sse)
    with sheet.step("The elbow", line=3):
        tied = sheet.apply(elbows, gaps, sse)
        k = sheet.record(entries.elbow(gaps, tied)) + 1
        sheet.show(layout.elbow, sse, chord, gaps, k)
        sheet.announce(layout.ties(gaps, tied))
    sheet.conclude(layout.answer, sse, gaps, k)
    if space:
        score_if_labelled(space, fits[k - 1][0], sheet)


def fit(problem: Elbow, space: Space, k: int, sheet: Sheet) -> tuple[Ints, float]:
    """The best clusters for this k, and their SSE."""
    points, search = space.points, (hash(space.points.tobytes()), k)
    if search not in problem.found:
        problem.found[search] = best_clusters(space, k, problem.starts, problem.seed)
    with sheet.step(f"k = {k}", f"k {k}", line=1):
        clusters = sheet.record(entries.clusters(space, problem.found[search], k))
        centroids = snap(centroids_of(points, clusters, k), space.size)
        centroids = sheet.record(entries.centroids(space, clusters, centroids))
        errors = sheet.apply(squared_errors, points, clusters, centroids)
        sse = sheet.record(entries.sse(clusters, errors, k))
        sheet.show(layout.fit, problem, space, clusters, centroids, errors)
    sheet.progress(k**2, problem.k_max**2)
    return clusters, sse


def elbows(gaps: Floats, sse: Floats) -> list[int]:
    """Positions on the curve. If nothing lies below the chord, no split is called for."""
    return largest(gaps, sse.max()) if gaps.max() > 0 else [0]
