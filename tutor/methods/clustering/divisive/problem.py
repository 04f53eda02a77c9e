"""The keys of a divisive problem."""

from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice
from tutor.toolkit.hierarchy import read_count
from tutor.toolkit.keys import METRIC, need_means
from tutor.toolkit.metrics import TAKE_NO_MEANS
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, read_pairs
from tutor.toolkit.partition import K
from tutor.toolkit.space import Space

_OTHER_NAMES = {
    "bisecting": "kmeans",
    "bisecting kmeans": "kmeans",
    "splinter": "diana",
    "spanning tree": "mst",
    "minimum spanning tree": "mst",
}
SPLIT = Key(
    "split",
    choice("kmeans", "diana", "mst", aliases=_OTHER_NAMES),
    "How to split: kmeans (the default for points), diana (the default for a matrix) or mst.",
)
KEYS = (*PAIR_KEYS, SPLIT, K)


class Divisive(NamedTuple):
    """With no `k`, the splits go on until every point is alone."""

    pairs: Pairs
    split: str
    k: int | None = None

    @property
    def space(self) -> Space | None:
        return self.pairs.space


def read(given: Given) -> Divisive:
    pairs = read_pairs(given, target="optional")
    has_means = pairs.space is not None and given.get(METRIC) not in TAKE_NO_MEANS
    split = given.get(SPLIT, "kmeans" if has_means else "diana")
    if split == "kmeans" and not has_means:
        fix = "Use `split: diana` or `split: mst`."
        need_means(given, "k-means", fix)
        raise given.refusal(SPLIT, "k-means needs points, which a matrix does not give.", fix)
    return Divisive(pairs, split, read_count(given, pairs))
