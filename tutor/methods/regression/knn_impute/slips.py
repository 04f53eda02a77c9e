"""Known mistakes in imputation."""

import numpy as np

from tutor.methods.classification.knn.slips import MEAN_SLIPS, NEIGHBOUR_SLIPS, VOTE_SLIPS
from tutor.toolkit.method import Slip
from tutor.toolkit.slips import SCALING_SLIPS, under
from tutor.working.arrays import Floats

from .gaps import Gap, distances_from, finished, shared_sums, terms


def _gaps_as_zero(gap: Gap) -> Floats:
    zeroed = np.nan_to_num(gap.space.points)
    sums = terms(gap._replace(space=gap.space._replace(points=zeroed)), zeroed).sum(axis=1)
    return np.where(np.isnan(distances_from(gap)), np.nan, finished(gap, sums))


SLIPS = (
    Slip(
        "not scaled up",
        "That is the distance over the shared columns alone. Multiply the sum by all the columns "
        "over the shared ones.",
        distances_from,
        lambda gap: finished(gap, shared_sums(gap)[0]),
    ),
    Slip(
        "missing value taken as 0",
        "That treats a missing value as 0. Leave its column out of the distance.",
        distances_from,
        _gaps_as_zero,
    ),
    Slip(
        "no square root",
        "That is the squared distance: the square root is still to be taken.",
        distances_from,
        lambda gap: distances_from(gap) ** 2,
        when=under("euclidean"),
    ),
    *SCALING_SLIPS,
    *NEIGHBOUR_SLIPS,
    *MEAN_SLIPS,
    *VOTE_SLIPS,
)
