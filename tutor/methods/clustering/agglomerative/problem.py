"""The keys of agglomerative clustering, and reading them."""

from typing import NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, flag, number, raw
from tutor.problem.tables.lookup import Lookup
from tutor.toolkit.hierarchy import read_count
from tutor.toolkit.keys import METRIC, need_means, one_of
from tutor.toolkit.pairs import PAIR_KEYS, Pairs, read_pairs
from tutor.toolkit.partition import K
from tutor.toolkit.space import Space
from tutor.working.formula import Formula, given, result

from .linkages import BY_MEANS, COPYING, LINKAGES, rule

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
    says={name: f"{name} link" for name in LINKAGES}
    | {"ward": "Ward's method", "ward-sse": "Ward's method, with heights in $ΔSSE$"},
)
CUT = Key(
    "cut",
    number(),
    "The height at which to cut the dendrogram.",
    aliases=("threshold",),
    says="Cut the dendrogram at #.",
)
KEEP_AT_CUT = Key(
    "keep_at_cut",
    flag(),
    "Whether a merge exactly at the cut stands. Default: true.",
    says={
        True: "A merge exactly at the cut stands.",
        False: "A merge exactly at the cut is undone.",
    },
)
BETWEEN = Key(
    "between",
    raw(),
    "Two clusters. Only the distance between them is found.",
    says="The two clusters are #.",
)
KEYS = (*PAIR_KEYS, LINKAGE, CUT, K, KEEP_AT_CUT, BETWEEN)


class Agglomerative(NamedTuple):
    pairs: Pairs
    linkage: str
    cut: float | None = None
    k: int | None = None
    keep_at_cut: bool = True
    between: list[list[int]] | None = None

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def is_cut(self) -> bool:
        return self.cut is not None or self.k is not None

    @property
    def by_means(self) -> bool:
        return self.linkage in BY_MEANS and self.space is not None

    @property
    def matrix_is_enough(self) -> bool:
        """Whether a new row follows from the old ones, which is quicker than measuring means."""
        return self.space is None or not self.by_means or self.space.metric.name == "euclidean"

    @property
    def keeps_digits(self) -> bool:
        """Whether every entry is one of a given matrix, and so is written as it was given."""
        return self.linkage in COPYING and self.space is None

    @property
    def rule(self) -> Formula:
        return rule(self.linkage, self.pairs.similarity, self.by_means)

    def height(self, value: float, *rivals: float) -> Formula:
        """With the decimals that tell it from its `rivals`, and from the cut."""
        cut = [] if self.cut is None else [self.cut]
        return given(value) if self.keeps_digits else result(value, [*rivals, *cut])


def read(given: Given) -> Agglomerative:
    linkage, cut = given.need(LINKAGE), given.get(CUT)
    one_of(given, (CUT, K), "cut the tree")
    pairs = read_pairs(given, target="optional")
    if linkage in BY_MEANS:
        _check_means(given, linkage, pairs)
    if BETWEEN in given:
        return Agglomerative(pairs, linkage, between=_read_between(given, pairs, linkage))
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


def _read_between(given: Given, pairs: Pairs, linkage: str) -> list[list[int]]:
    for key in (CUT, K, KEEP_AT_CUT):
        if key in given:
            cause = f"`{key.name}` is for the tree, but `between` asks for one {pairs.noun}."
            raise given.unused(key, cause, "Remove one of them, or put each in one of `parts`.")
    both = Lookup(pairs.names, pairs.rows.points).partition(given.need(BETWEEN))
    if len(both) != 2 or not all(both):
        cause = f"`between` needs two clusters, but has {sum(map(bool, both))}."
        raise given.refusal(BETWEEN, cause, "Write them like `[[A, B], [C, D]]`.")
    rows, times = np.unique(np.concatenate(both), return_counts=True)
    if times.max() > 1:
        cause = f"{pairs.names[rows[times.argmax()]]} is listed twice."
        raise given.refusal(BETWEEN, cause, "Put each point in one cluster at most.")
    if linkage == "weighted":
        cause = "weighted link depends on the order of the merges, which `between` does not give."
        raise given.refusal(LINKAGE, cause, "Use `linkage: average`, or remove `between`.")
    if linkage in BY_MEANS and pairs.space is None:
        cause = f"{linkage} linkage between two clusters needs their means, but a matrix has none."
        raise given.refusal(LINKAGE, cause, "Give the points as `data`, or use another linkage.")
    return both
