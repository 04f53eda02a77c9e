"""The elbow is the k at which the curve of ln SSE lies farthest below its chord."""

import numpy as np

from tutor.methods.clustering.kmeans.restarts import best_clusters, centroids_of, draw_starts
from tutor.methods.clustering.kmeans.solver import squared_errors
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.opening import prepare
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import largest, snap

from . import entries, layout
from .curve import Curve, curve_of
from .problem import Elbow


def algorithm(problem: Elbow) -> list[str]:
    name = "ln SSE" if problem.log else "the SSE"
    return [
        "For each $k$, find the clusters of lowest SSE, by k-means from several starts.",
        f"Plot {name} against $k$, and draw the chord between its ends.",
        "The elbow is the $k$ that lies farthest below the chord.",
    ]


def solve(problem: Elbow, sheet: Sheet) -> None:
    space = prepare(problem.space, sheet) if problem.space else None
    if space:
        best = search(problem, space, sheet)
        fits = [fit(problem, space, found, k, sheet) for k, found in enumerate(best, 1)]
        sse = np.array([total for _, total in fits])
    else:
        sse = np.array(problem.sse)
        with sheet.step("Data"):
            sheet.record(entries.given_sse(sse))
            sheet.show(layout.given_sse, sse)
    curve = curve_of(problem, sse)
    with sheet.step("The curve and its chord", line=2):
        if curve.log:
            curve = curve._replace(heights=sheet.record(entries.logarithms(curve)))
        heights = curve.heights
        chord = np.linspace(heights[0], heights[-1], len(heights))
        chord = sheet.record(entries.chord(curve, chord))
        gaps = sheet.record(entries.gaps(curve, chord, snap(chord - heights, abs(heights).max())))
        sheet.show(layout.chord, curve)
    with sheet.step("The elbow", line=3):
        tied = sheet.apply(elbows, gaps, curve)
        k = sheet.record(entries.elbow(curve, gaps, tied)) + 1
        sheet.show(layout.elbow, curve, chord, gaps, k)
        sheet.announce(layout.ties(gaps, tied))
    sheet.conclude(layout.answer, sse, k)
    if space:
        score_if_labelled(space, fits[k - 1][0], sheet)


def search(problem: Elbow, space: Space, sheet: Sheet) -> list[Ints]:
    """The best clusters for each k."""
    points = hash(space.points.tobytes())
    if points not in problem.found:
        starts, best = draw_starts(space.points, problem.k_max, problem.starts, problem.seed), []
        for k in range(1, problem.k_max + 1):
            best.append(best_clusters(space, [rows[:k] for rows in starts]))
            sheet.progress(k**2, problem.k_max**2)
        problem.found[points] = best
    return problem.found[points]


def fit(problem: Elbow, space: Space, found: Ints, k: int, sheet: Sheet) -> tuple[Ints, float]:
    points = space.points
    with sheet.step(f"k = {k}", f"k {k}", line=1):
        clusters = sheet.record(entries.clusters(space, found, k))
        centroids = snap(centroids_of(points, clusters, k), space.tie_scale)
        centroids = sheet.record(entries.centroids(space, clusters, centroids))
        errors = sheet.apply(squared_errors, points, clusters, centroids)
        sse = sheet.record(entries.sse(clusters, errors, k))
        sheet.show(layout.fit, problem, space, clusters, centroids, errors)
    return clusters, sse


def elbows(gaps: Floats, curve: Curve) -> list[int]:
    """Positions on the curve. If nothing lies below the chord, no split is called for."""
    if curve.perfect:
        return [curve.perfect - 1]
    return largest(gaps, abs(curve.heights).max()) if gaps.max() > 0 else [0]
