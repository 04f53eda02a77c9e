"""Known mistakes in DBSCAN."""

import numpy as np

from tutor.toolkit.method import Slip
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.working.arrays import Bools, Ints

from .entries import Visit
from .solver import grow, is_border, is_core


def _spread(near: Bools, core: Bools, _: Bools) -> tuple[Ints, list[Visit]]:
    """The clusters if every point that is reached went on to bring in its own neighbours."""
    reached = core
    while (wider := reached | near[reached].any(axis=0)).sum() > reached.sum():
        reached = wider
    return grow(near, reached, np.zeros_like(core))


def _with_noise(near: Bools, core: Bools, border: Bools) -> tuple[Ints, list[Visit]]:
    clusters, visits = grow(near, core, border)
    return np.where(clusters < 0, clusters.max() + 1, clusters), visits


def _border_if_not_alone(near: Bools, core: Bools) -> Bools:
    accompanied: Bools = near.sum(axis=1) > near.diagonal()
    return accompanied & ~core


SLIPS = (
    Slip(
        "point itself not counted",
        "Some courses do not count a point in its own neighbourhood. Here it counts.",
        keys={"count_self": "false"},
        when=lambda problem: problem.count_self,
        convention=True,
    ),
    Slip(
        "point itself counted",
        "That counts each point in its own neighbourhood, which this problem does not.",
        keys={"count_self": "true"},
        when=lambda problem: not problem.count_self,
        convention=True,
    ),
    Slip(
        "point at exactly eps left out",
        "Some courses leave out a point at exactly ε. Here it is a neighbour.",
        keys={"include_eps": "false"},
        when=lambda problem: problem.include_eps,
        convention=True,
    ),
    Slip(
        "more than MinPts required",
        "That is what comes of asking for more than MinPts. Exactly MinPts is enough.",
        is_core,
        lambda counts, min_points: counts > min_points,
    ),
    Slip(
        "border point called noise",
        "That treats every point that is not core as noise. One with a core point as a neighbour "
        "is a border point, and joins its cluster.",
        is_border,
        lambda _, core: np.zeros_like(core),
    ),
    Slip(
        "border point without a core neighbour",
        "That makes a border point of any point with a neighbour. The neighbour must be core.",
        is_border,
        _border_if_not_alone,
    ),
    Slip(
        "cluster grown from a border point",
        "That is what comes of going on from a border point. Only core points bring others in.",
        grow,
        _spread,
    ),
    Slip(
        "border points left out",
        "Those are the core points alone. A cluster has its border points too.",
        grow,
        lambda near, core, border: grow(near, core, np.zeros_like(border)),
    ),
    Slip(
        "noise made a cluster",
        "That makes a cluster of the noise. A noise point is in no cluster.",
        grow,
        _with_noise,
    ),
    *SPACE_SLIPS,
)
