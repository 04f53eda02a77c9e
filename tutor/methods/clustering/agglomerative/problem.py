"""The keys of an agglomerative problem."""

from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, flag, number
from tutor.toolkit.hierarchy import read_count
from tutor.toolkit.keys import METRIC, need_means, one_of
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, read_pairs
from tutor.toolkit.partition import K
from tutor.toolkit.space import Space

from .linkages import BY_MEANS, LINKAGES

_OTHER_NAMES = {
    **dict.fromkeys(("min", "minimum", "nearest neighbour", "nearest neighbor"), "single"),
    **dict.fromkeys(("max", "maximum", "farthest neighbour", "farthest neighbor"), "complete"),
    **dict.fromkeys(("avg", "group average", "upgma"), "average"),
    **dict.fromkeys(("wpgma", "mcquitty"), "weighted"),
    **dict.fromkeys(("ward's", "ward's method"), "ward"),
    "upgmc": "centroid",
}
LINKAGE = Key(
    "linkage",
    choice(*LINKAGES, aliases=_OTHER_NAMES),
    "Between clusters: single, complete, average, weighted, centroid, ward or ward-sse.",
    aliases=("link",),
)
CUT = Key("cut", number(), "The height at which to cut the dendrogram.", aliases=("threshold",))
KEEP_AT_CUT = Key(
    "keep_at_cut", flag(), "Whether a merge exactly at the cut stands. Default: true."
)
KEYS = (*PAIR_KEYS, LINKAGE, CUT, K, KEEP_AT_CUT)


class Agglomerative(NamedTuple):
    pairs: Pairs
    linkage: str
    cut: float | None = None
    k: int | None = None
    keep_at_cut: bool = True

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def is_cut(self) -> bool:
        return self.cut is not None or self.k is not None

    @property
    def by_means(self) -> bool:
        return self.linkage in BY_MEANS and self.space is not None


def read(given: Given) -> Agglomerative:
    linkage, cut = given.need(LINKAGE), given.get(CUT)
    one_of(given, (CUT, K), "cut the tree")
    pairs = read_pairs(given, target="optional")
    if linkage in BY_MEANS:
        _check_means(given, linkage, pairs)
    if cut is not None and cut < 0 and not pairs.similarity:
        raise given.refusal(CUT, "`cut` is a distance, so it cannot be negative.", "Use 0 or more.")
    k = read_count(given, pairs) if cut is None else None
    return Agglomerative(pairs, linkage, cut, k, given.get(KEEP_AT_CUT, True))


def _check_means(given: Given, linkage: str, pairs: Pairs) -> None:
    metric, others = given.get(METRIC, "euclidean"), "single, complete, average or weighted link"
    if pairs.similarity:
        cause = f"{linkage} linkage needs points or distances, not similarities."
        raise given.refusal(LINKAGE, cause, f"Use {others}.")
    if linkage != "centroid" and metric != "euclidean":
        cause = f"Ward's method rests on Euclidean distance, but the metric is {metric}."
        raise given.refusal(METRIC, cause, f"Remove `metric`, or use {others}.")
    need_means(given, "centroid linkage", f"Use {others}, or another metric.")
