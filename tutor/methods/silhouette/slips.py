"""Known mistakes in finding silhouettes."""

import numpy as np

from tutor.methods.method import Slip
from tutor.methods.space.slips import SPACE_SLIPS
from tutor.working.arrays import Floats, Ints

from .solver import between, next_best, overall, silhouettes, within


def _nearest_points(sums: Floats, clusters: Ints, table: Floats) -> Floats:
    nearest = np.array([table[clusters == n].min(axis=0) for n in range(sums.shape[1])]).T
    return np.where(np.isnan(between(sums, clusters, table)), np.nan, nearest)


def _all_others(means: Floats, sizes: Ints) -> Floats:
    mean: Floats = np.nansum(means * sizes, axis=1) / (np.isfinite(means) @ sizes)
    return mean


SLIPS = (
    *SPACE_SLIPS,
    Slip(
        "the point counted in its own mean",
        "That counts the point's zero distance to itself. Divide by the cluster's size less 1.",
        within,
        lambda sums, clusters: within(sums, clusters) * (1 - 1 / np.bincount(clusters)[clusters]),
    ),
    Slip(
        "sum not divided",
        "That is the sum of the distances. Divide it by their number.",
        within,
        lambda sums, clusters: within(sums, clusters) * (np.bincount(clusters)[clusters] - 1),
    ),
    Slip(
        "nearest point for b",
        "That is the distance to the cluster's nearest point. Take the mean over all its points.",
        between,
        _nearest_points,
    ),
    Slip(
        "all other clusters for b",
        "That is the mean over all the other clusters. Take each alone, and keep the smallest.",
        next_best,
        _all_others,
    ),
    Slip(
        "farthest cluster for b",
        "That takes the farthest other cluster. Take the nearest.",
        next_best,
        lambda means, _: np.nanmax(means, axis=1),
    ),
    Slip(
        "a and b swapped",
        "That is a − b. A well-placed point scores above 0, so it is b − a.",
        silhouettes,
        lambda a, b: silhouettes(b, a),
    ),
    *(
        Slip(
            "not divided by the larger",
            f"That divides by {what}. Divide by the larger of a and b.",
            silhouettes,
            wrong,
        )
        for what, wrong in (
            ("the smaller", lambda a, b: (b - a) / np.minimum(a, b)),
            ("a + b", lambda a, b: (b - a) / (a + b)),
            ("b, though a is larger", lambda a, b: (b - a) / b),
        )
    ),
    Slip(
        "clusters' means averaged",
        "That is the mean of the clusters' means. Take the mean over the points, so that a larger "
        "cluster weighs more.",
        overall,
        lambda _, by_cluster: by_cluster.mean(),
    ),
)
