"""Fuzzy c-means. u is a point's membership of a cluster, m the fuzziness, and uᵐ its weight."""

from functools import partial

import numpy as np

from tutor.methods.clustering.memberships import turns
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.metrics import measure
from tutor.toolkit.opening import prepare
from tutor.working.arrays import Floats
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from . import entries, layout
from .problem import Fuzzy


def algorithm(_: Fuzzy) -> list[str]:
    return [
        "Start from some memberships, or from some centroids.",
        "Make each centroid the mean of all the points, weighted by $u^m$.",
        "Share each point among the centroids, most to the nearest.",
        "Do 2 and 3 by turns, until the memberships settle.",
    ]


def solve(problem: Fuzzy, sheet: Sheet) -> None:
    space = prepare(problem.space, sheet)
    problem = problem._replace(space=space)
    with sheet.step("The start", "start", line=1):
        first = first_centroids(problem)
        sheet.show(layout.start, problem, first)
    halves = turns.Halves(partial(share, problem), partial(fit, problem), np.asarray)
    run = turns.alternate(space, halves, first, problem.memberships, problem.stop, sheet)
    with sheet.step("The result", "end", line=4):
        centroids = sheet.record(entries.final_centroids(problem, run.model))
        clusters = turns.harden(space, run, problem.stop, sheet)
        sheet.show(layout.picture, problem, clusters, centroids)
    sheet.conclude(layout.answer, problem, run, clusters, centroids)
    score_if_labelled(space, clusters, sheet)


def first_centroids(problem: Fuzzy) -> Floats | None:
    if problem.centroids is not None:
        return problem.space.scaled(problem.centroids)
    if problem.memberships is None:
        return turns.k_means_centres(problem.space, problem.k, problem.seed)
    return None


def fit(problem: Fuzzy, shares: Floats, old: Floats | None, n: int, sheet: Sheet) -> Floats:
    space = problem.space
    with sheet.step("Move each centroid to its weighted mean", line=2):
        weights = sheet.apply(weights_of, shares, problem.fuzziness)
        weights = sheet.record(entries.weights(problem, shares, weights))
        centroids = sheet.apply(weighted_means, space.points, weights, shares)
        # A cluster in which no point has a share keeps its centroid.
        kept = space.points[:1] if old is None else old
        centroids = np.where(
            weights.sum(axis=0)[:, None] > 0, snap(centroids, space.tie_scale), kept
        )
        centroids = sheet.record(entries.centroids(problem, weights, centroids))
        sheet.show(layout.centroids, problem, weights, centroids, n)
    return centroids


def share(problem: Fuzzy, centroids: Floats, n: int, sheet: Sheet) -> Floats:
    space = problem.space
    with sheet.step("Share each point among the centroids", line=3):
        distances = sheet.apply(measure, space.metric, space.points, centroids)
        distances = sheet.record(entries.distances(problem, centroids, distances))
        shares = sheet.apply(memberships, distances, problem.power)
        shares = sheet.record(entries.memberships(problem, distances, shares))
        sheet.show(layout.memberships, problem, distances, shares, n)
    return shares


def weights_of(shares: Floats, m: float) -> Floats:
    return shares**m


def weighted_means(points: Floats, weights: Floats, shares: Floats) -> Floats:
    means: Floats = weights.T @ points / weights.sum(axis=0)[:, None]
    return means


def memberships(distances: Floats, power: float) -> Floats:
    """In proportion to 1/dᵖ. A point that lies on a centroid belongs to it alone."""
    nearest = distances.min(axis=1, keepdims=True)
    # Relative to the nearest, so that a high power cannot overflow.
    pull = np.divide(nearest, distances, out=np.ones_like(distances), where=distances > 0) ** power
    shares: Floats = pull / pull.sum(axis=1, keepdims=True)
    return shares
