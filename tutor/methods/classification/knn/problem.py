"""The keys of the three KNN methods, and the problem that they describe."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, whole, wholes
from tutor.toolkit.evaluation.holdout import TEST, Holdout
from tutor.toolkit.keys import METRIC, SPACE_KEYS
from tutor.toolkit.opening import target_of
from tutor.toolkit.space import Space, class_name
from tutor.working.arrays import Ints
from tutor.working.entries import Axis
from tutor.working.formula import MOST_TERMS, Word, math
from tutor.working.prose import Text, counted, listed

_NEIGHBOURS = ("neighbours", "neighbors", "n_neighbors")
K = Key("k", whole(least=1), "How many neighbours.", aliases=_NEIGHBOURS)
KS = Key("k", wholes(least=1), "How many neighbours, or a list of values to try.", _NEIGHBOURS)
_POWERS = {"none": 0, "inverse": 1, "inverse-square": 2}
_OTHER_NAMES = {
    "uniform": "none",
    "distance": "inverse",
    "1/d": "inverse",
    "1/d^2": "inverse-square",
    "1/d²": "inverse-square",
    "inverse-squared": "inverse-square",
}
WEIGHTING = Key(
    "weighting",
    choice(*_POWERS, aliases=_OTHER_NAMES),
    "What a neighbour counts for: 1 (none, the default), 1/d (inverse) or 1/d² (inverse-square).",
    aliases=("weights",),
    says={
        "none": "equal weights",
        "inverse": "the weight $1/d$",
        "inverse-square": "the weight $1/{d^2}$",
    },
)
TIES = Key(
    "ties",
    choice("first", "keep-all"),
    "Of rows tied for the last place, take the earlier (first, the default) or all (keep-all).",
    says={
        "first": "Of rows that tie for the last place, take the earlier.",
        "keep-all": "Keep every row that ties for the last place.",
    },
)
KEYS = (*SPACE_KEYS, KS, QUERY, WEIGHTING, TIES)
MOST_KS = 100
MOST_NEIGHBOURS = 5_000_000  # k for each query, added up
MOST_DIFFERENCES = 400_000_000_000  # queries × rows × features


class Knn(NamedTuple):
    """The `k` nearest rows decide, each with the weight 1/d^`power`. `keep_all` adds their equals.

    `ks` has the values of k to compare, smallest first. `key` is what the outcome is called in an
    answer file, and `reported` whether it goes into the JSON answer.
    """

    space: Space
    k: int
    power: int = 0
    keep_all: bool = False
    ks: Sequence[int] = ()
    holdout: Holdout | None = None
    key: str = "prediction"
    reported: bool = True

    def on(self, space: Space) -> "Knn":
        return self._replace(space=space)

    def answer(self, key: str) -> str:
        """An entry's `answer`."""
        return key if self.reported else ""

    @property
    def rows(self) -> Axis:
        """By name even in one dimension: two rows of the same value may differ in class."""
        return Axis(self.space.data.names, self.space.data.points)

    @property
    def measure(self) -> str:
        return "similarity" if self.space.metric.similarity else "distance"

    @property
    def weighting(self) -> str:
        """The end of a sentence, as a `say` template."""
        return ("", ", each with the weight $1/d$", ", each with the weight $1/{d^2}$")[self.power]

    def name(self, row: int) -> Word:
        return Word(self.space.data.names[row])

    def label(self, n: int) -> Word:
        return class_name(self.space, n)

    def cited(self, rows: Ints, most: int = MOST_TERMS) -> Text:
        """P2 (Medium) and P4 (Longer)"""
        each = [math("# (#)", self.name(row), target_of(self.space, row)) for row in rows]
        return listed(each, most=most)


def read_knn(given: Given, space: Space, k: int) -> Knn:
    return Knn(space, k, _POWERS[given.get(WEIGHTING, "none")], given.get(TIES) == "keep-all")


def read_checked(given: Given, space: Space, ks: list[int], holdout: Holdout | None = None) -> Knn:
    ks = sorted(set(ks))
    if len(ks) > MOST_KS:
        raise given.refusal(KS, f"{len(ks):,} values of k are listed.", f"List {MOST_KS} at most.")
    if len(ks) > 1 and not holdout and space.own_queries > 1:
        cause = f"a list of k is tried on one query, and there are {space.own_queries:,}."
        raise given.refusal(KS, cause, "Give one k, or one query.")
    knn, tested = read_knn(given, space, ks[-1]), len(holdout.rows) if holdout else 0
    rows = len(space.data) - (holdout.most_out if holdout else 0)
    if knn.k > rows:
        verb = "is" if rows == 1 else "are"
        place = "left to train on" if rows < len(space.data) else "in the data"
        cause = f"`k` is {knn.k:,}, but only {counted(rows, 'row')} {verb} {place}."
        raise given.refusal(K, cause, f"Choose a k of {rows:,} at most.")
    if knn.power and space.metric.similarity:
        what = given.get(METRIC, "each entry of the matrix")
        cause = f"weights of 1/d need a distance, but {what} is a similarity."
        fix = "Use `metric: hamming`" if METRIC in given else "Give distances as `matrix`"
        raise given.refusal(WEIGHTING, cause, f"{fix}, or remove `weighting`.")
    if (asked := space.own_queries + tested) * knn.k > MOST_NEIGHBOURS:
        cause = f"{knn.k:,} neighbours for each of {asked:,} points is past the limit of "
        raise given.refusal(K, f"{cause}{MOST_NEIGHBOURS:,} in all.", "Choose a smaller k.")
    if asked > (most := MOST_DIFFERENCES // (rows * len(space.data.features))):
        cause = f"{asked:,} points are too many to measure against a table of this size."
        fix = f"Ask about {most:,} at most, or use fewer `features`."
        raise given.refusal(TEST if holdout else QUERY, cause, fix)
    return knn._replace(ks=ks, holdout=holdout)
