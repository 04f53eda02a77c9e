"""The silhouette s of a point, from its mean distances to its own cluster (a) and the next (b)."""

import numpy as np

from tutor.methods.space.closing import score_if_labelled
from tutor.methods.space.dissimilarity import open_distances
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from . import entries, layout
from .problem import Silhouette


def algorithm(_: Silhouette) -> list[str]:
    return [
        "Find the distance between each pair of points.",
        "A point's $a$ is its mean distance to the rest of its own cluster.",
        "Its $b$ is the smallest of its mean distances to the other clusters.",
        "Its silhouette is $s = {b − a}/{max(a, b)}$.",
        "The silhouette of the clustering is the mean of $s$ over all the points.",
    ]


def solve(problem: Silhouette, sheet: Sheet) -> None:
    pairs, table = open_distances(problem.pairs, sheet)
    problem = problem._replace(pairs=pairs)
    clusters, sizes = problem.clusters, problem.sizes
    with sheet.step("Mean distance to the point's own cluster", line=2):
        sums = sums_by_cluster(table, clusters)
        a = sheet.record(entries.cohesion(problem, table, sheet.apply(within, sums, clusters)))
        sheet.show(layout.cohesion, problem)
    with sheet.step("Mean distance to the nearest other cluster", line=3):
        means = sheet.apply(between, sums, clusters, table)
        means = sheet.record(entries.means(problem, table, means))
        b = sheet.apply(next_best, means, sizes)
        b = sheet.record(entries.separation(problem, table, means, b))
        sheet.show(layout.separation, problem, means, b)
    with sheet.step("Each point's silhouette", line=4):
        s = np.where(sizes[clusters] > 1, sheet.apply(silhouettes, a, b), 0.0)
        s = sheet.record(entries.silhouettes(problem, a, b, s))
        sheet.record(entries.misplaced(problem, a, b, s))
        sheet.show(layout.silhouettes, problem, a, b, s)
    with sheet.step("The mean silhouette", line=5):
        each = sheet.record(entries.by_cluster(problem, s, cluster_means(s, clusters)))
        mean = sheet.record(entries.overall(s, sheet.apply(overall, s, each)))
        sheet.show(layout.overall, problem, s)
    sheet.conclude(layout.answer, problem, s, mean)
    if not problem.by_class:
        score_if_labelled(problem.space, clusters, sheet)


def sums_by_cluster(table: Floats, clusters: Ints) -> Floats:
    """Each point's total distance to each cluster."""
    return np.array([np.bincount(clusters, row) for row in table], dtype=float)


def within(sums: Floats, clusters: Ints) -> Floats:
    """NaN for a point that is alone."""
    others = np.bincount(clusters)[clusters] - 1
    return np.where(others > 0, sums[np.arange(len(sums)), clusters] / others, np.nan)


def between(sums: Floats, clusters: Ints, table: Floats) -> Floats:
    """NaN for a point's own cluster."""
    means = sums / np.bincount(clusters)
    means[np.arange(len(sums)), clusters] = np.nan
    return means


def next_best(means: Floats, sizes: Ints) -> Floats:
    b: Floats = np.nanmin(means, axis=1)
    return b


def silhouettes(a: Floats, b: Floats) -> Floats:
    larger = np.maximum(a, b)
    return np.where(larger > 0, snap(b - a, larger) / larger, 0.0)


def cluster_means(s: Floats, clusters: Ints) -> Floats:
    return snap(np.bincount(clusters, s) / np.bincount(clusters), 1.0)


def overall(s: Floats, by_cluster: Floats) -> float:
    return float(snap(s.mean(), 1.0))
