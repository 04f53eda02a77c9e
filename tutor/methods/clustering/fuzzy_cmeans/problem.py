"""The keys of a fuzzy c-means problem."""

from typing import NamedTuple

from tutor.methods.clustering.memberships.keys import (
    MEMBERSHIPS,
    SOFT_KEYS,
    Stop,
    read_memberships,
    read_stop,
)
from tutor.problem.given import Given
from tutor.problem.keys import Key, number, raw
from tutor.toolkit.keys import SEED, SPACE_KEYS, need_means, one_of, read_space
from tutor.toolkit.partition import read_k
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats

CENTROIDS = Key(
    "centroids",
    raw(),
    "Where to start: names or points. Default: those that k-means finds.",
    aliases=("centers", "centres"),
)
FUZZINESS = Key(
    "fuzziness", number(above=1, most=50), "The power m. Default: 2.", aliases=("m", "fuzzifier")
)
KEYS = (*SPACE_KEYS, *SOFT_KEYS, CENTROIDS, FUZZINESS)


class Fuzzy(NamedTuple):
    """It starts from `memberships`, or from `centroids`, or else from those of k-means."""

    space: Space
    k: int
    fuzziness: float
    memberships: Floats | None
    centroids: Floats | None
    stop: Stop
    seed: int

    @property
    def power(self) -> float:
        """The power of a ratio of distances, 2/(m − 1). Squared distances have had the 2."""
        return (1 if self.space.metric.name == "squared-euclidean" else 2) / (self.fuzziness - 1)


def read(given: Given) -> Fuzzy:
    need_means(given, "fuzzy c-means", "Choose another metric.")
    start = one_of(given, (MEMBERSHIPS, CENTROIDS), "start")
    space = read_space(given, target="optional")
    memberships = read_memberships(given, space.data) if start is MEMBERSHIPS else None
    centroids = given.points(CENTROIDS, space.data) if start is CENTROIDS else None
    if memberships is not None:
        k = memberships.shape[1]
    else:
        k = read_k(given, len(space.data), start, None if centroids is None else len(centroids))
    stop = read_stop(given, space.data, k)
    return Fuzzy(
        space, k, given.get(FUZZINESS, 2), memberships, centroids, stop, given.get(SEED, 0)
    )
