"""The keys of a DBSCAN problem."""

from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import Key, flag, number, whole
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, read_pairs
from tutor.toolkit.space import Space

EPS = Key(
    "eps",
    number(),
    "The radius of a neighbourhood; with similarities, the least that a neighbour has.",
    aliases=("epsilon", "ε", "radius"),
)
MIN_POINTS = Key(
    "min_points",
    whole(least=1),
    "How many points a core point has in its neighbourhood, at least.",
    aliases=("min_pts", "min_samples"),
)
COUNT_SELF = Key("count_self", flag(), "Whether a point is its own neighbour. Default: true.")
INCLUDE_EPS = Key(
    "include_eps", flag(), "Whether a point at exactly eps is a neighbour. Default: true."
)
KEYS = (*PAIR_KEYS, EPS, MIN_POINTS, COUNT_SELF, INCLUDE_EPS)


class Dbscan(NamedTuple):
    pairs: Pairs
    eps: float
    min_points: int
    count_self: bool = True
    include_eps: bool = True

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def sign(self) -> str:
        """How a neighbour's distance or similarity compares with ε."""
        return self.pairs.either(*("≤≥" if self.include_eps else "<>"))


def read(given: Given) -> Dbscan:
    eps, min_points = given.need(EPS), given.need(MIN_POINTS)
    pairs = read_pairs(given, target="optional")
    if eps < 0 and not pairs.similarity:
        raise given.refusal(EPS, "`eps` is a radius, so it cannot be negative.", "Use 0 or more.")
    return Dbscan(pairs, eps, min_points, given.get(COUNT_SELF, True), given.get(INCLUDE_EPS, True))
