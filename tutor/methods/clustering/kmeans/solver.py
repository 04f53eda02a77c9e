"""Lloyd's algorithm. M1 … Mk are the centroids; an iteration is distances, assignment, means."""

from random import Random
from typing import NamedTuple

import numpy as np

from tutor.toolkit.centres import nearest
from tutor.toolkit.closing import score_if_labelled
from tutor.toolkit.metrics import gaps, measure
from tutor.toolkit.opening import prepare
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import earliest, ranked, snap

from . import entries, layout
from .problem import MOST_ITERATIONS, KMeans
from .starts import STARTS
from .tally import Leads, Tally


class Fit(NamedTuple):
    tally: Tally
    centroids: Floats
    iterations: int
    converged: bool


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
    tally = Tally(problem.space.points, problem.k)
    centroids = start(problem, tally, sheet)
    fit = iterate(problem, tally, centroids, sheet)
    clusters, centroids = finish(problem, fit, sheet)
    if len(problem.space.queries):
        place_queries(problem, clusters, centroids, sheet)
    score_if_labelled(problem.space, clusters, sheet)


def start(problem: KMeans, tally: Tally, sheet: Sheet) -> Floats:
    space, rows = problem.space, []
    with sheet.step("The first centroids", line=1):
        if problem.clusters is not None:
            tally.assign(np.arange(len(space.points)), problem.clusters)
            centroids = sheet.apply(means, tally, np.zeros_like(tally.sums))
        elif problem.centroids is not None:
            centroids = space.scaled(problem.centroids)
        else:
            rows = STARTS[problem.start](space.points, problem.k, Random(problem.seed))
            centroids = space.points[rows]
        centroids = sheet.record(entries.first_centroids(problem, centroids))
        sheet.show(layout.start, problem, centroids, rows)
    return centroids


def iterate(problem: KMeans, tally: Tally, centroids: Floats, sheet: Sheet) -> Fit:
    """Repeat assignment and update until an assignment repeats. Other methods call this too."""
    space, history = problem.space, [centroids]
    size, limit, scale = len(space.points), problem.iterations or MOST_ITERATIONS, space.tie_scale
    leads = Leads(space.metric, size, usable=sheet.carry is None and sheet.skips(limit, size))
    for n in range(1, limit + 1):
        skip = sheet.skips(n, size)
        with sheet.step(f"Iteration {n}", f"iteration {n}", skip=skip, open_ended=n):
            only_some = skip and leads.usable and n > 1
            rows = leads.at_risk(tally.clusters, *history) if only_some else np.arange(size)
            moved = assign(problem, tally, leads, rows, sheet.apply(latest, history), n, sheet)
            history = [history[-1], update(problem, tally, history[-1], moved, scale, n, sheet)]
        if sheet.apply(settled, moved):
            return Fit(tally, history[-1], n, converged=True)
        sheet.progress(n, limit)
    return Fit(tally, history[-1], limit, converged=False)


def assign(
    problem: KMeans, tally: Tally, leads: Leads, rows: Ints, centroids: Floats, n: int, sheet: Sheet
) -> Ints:
    """Send these rows to their nearest centroids, and give back those that moved."""
    space, was = problem.space, tally.clusters[rows]
    points = space.points if len(rows) == len(space.points) else space.points.take(rows, axis=0)
    with sheet.step("Assign each point to its nearest centroid", line=2):
        distances = sheet.apply(measure, space.metric, points, centroids)
        distances = sheet.record(entries.distances(problem, centroids, distances))
        tied = sheet.apply(nearest, space.metric, distances)
        choice = staying(tied, was) if problem.stay else earliest(tied)
        clusters = sheet.record(entries.clusters(problem, distances, tied, choice, was))
        moved = tally.assign(rows, clusters)
        if (was >= 0).all():
            sheet.record(entries.moved(problem, moved, distances, clusters))
        sheet.show(layout.assignment, problem, centroids, distances, was, clusters, n)
        sheet.announce(layout.ties(problem, rows, distances, tied, clusters))
    if leads.usable:
        leads.note(rows, distances, clusters)
    return moved


def update(
    problem: KMeans, tally: Tally, old: Floats, moved: Ints, scale: float, n: int, sheet: Sheet
) -> Floats:
    with sheet.step("Move each centroid to its mean", line=3):
        new = snap(sheet.apply(means, tally, old), scale)
        if problem.refill and not tally.counts.all():
            new = refilled(tally, new)
        new = sheet.record(entries.centroids(problem, tally, new, n, bool(moved.size)))
        sheet.show(layout.update, problem, tally.clusters, [old, new], moved, n)
    return new


def finish(problem: KMeans, fit: Fit, sheet: Sheet) -> tuple[Ints, Floats]:
    with sheet.step("The clusters and their SSE", line=4):
        clusters = sheet.record(entries.final_clusters(problem, fit.tally.clusters))
        # A student's final clusters may differ from those of their last iteration.
        changed = fit.tally.assign(np.arange(len(clusters)), clusters).size
        centroids = means(fit.tally, fit.centroids) if changed else fit.centroids
        centroids = sheet.record(entries.final_centroids(problem, clusters, centroids))
        errors = sheet.apply(squared_errors, problem.space.points, clusters, centroids)
        parts = sheet.record(entries.cluster_errors(problem, clusters, errors))
        sse = sheet.record(entries.sse(parts))
        uncounted = fit.converged and not problem.count_last
        iterations = sheet.record(entries.iterations(fit.iterations - uncounted))
        sheet.show(layout.errors, problem, clusters, centroids, errors)
    sheet.conclude(layout.answer, problem, clusters, centroids, sse, int(iterations), fit.converged)
    return clusters, centroids


def place_queries(problem: KMeans, clusters: Ints, centroids: Floats, sheet: Sheet) -> None:
    space = problem.space
    with sheet.step("Place the new point" + "s" * (len(space.queries) > 1), line=5):
        distances = sheet.apply(measure, space.metric, space.queries, centroids)
        distances = sheet.record(entries.query_distances(problem, centroids, distances))
        tied = sheet.apply(nearest, space.metric, distances)
        placed = sheet.record(entries.predictions(problem, distances, tied))
        sheet.show(layout.queries, problem, clusters, centroids, distances, placed)
        sheet.announce(layout.query_ties(problem, distances, tied, placed))
    sheet.conclude(layout.placed, problem, placed)


def latest(history: list[Floats]) -> Floats:
    return history[-1]


def staying(tied: Bools, was: Ints) -> Ints:
    stays = (was >= 0) & tied[np.arange(len(was)), was]
    return np.where(stays, was, earliest(tied))


def means(tally: Tally, old: Floats) -> Floats:
    """An empty cluster keeps its centroid."""
    counts = tally.counts[:, None]
    return np.where(counts > 0, tally.sums / np.maximum(counts, 1), old)


def refilled(tally: Tally, centroids: Floats) -> Floats:
    """Each empty cluster's centroid moves to a point that is farthest from its own centroid."""
    empty = np.flatnonzero(tally.counts == 0)
    farthest = ranked(-squared_errors(tally.points, tally.clusters, centroids))[: len(empty)]
    centroids[empty] = tally.points[farthest]
    return centroids


def settled(moved: Ints) -> bool:
    return not moved.size


def squared_errors(points: Floats, clusters: Ints, centroids: Floats) -> Floats:
    return np.asarray(sum(gaps(x, m.take(clusters)) ** 2 for x, m in zip(points.T, centroids.T)))
