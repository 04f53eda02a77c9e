"""The keys of a KNN problem."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, whole, wholes
from tutor.problem.limits import MOST_ROWS
from tutor.toolkit.evaluation.holdout import HOLDOUT_KEYS, MOST_FOLDS, TEST, Holdout, read_task
from tutor.toolkit.keys import METRIC, SPACE_KEYS, read_space
from tutor.toolkit.space import Space
from tutor.working.prose import counted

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
)
TIES = Key(
    "ties",
    choice("first", "keep-all"),
    "Of rows tied for the last place, take the earlier (first, the default) or all (keep-all).",
)
KEYS = (*SPACE_KEYS, KS, QUERY, WEIGHTING, TIES, *HOLDOUT_KEYS)
REGRESSION_KEYS = (*SPACE_KEYS, KS, QUERY, WEIGHTING, TIES)
# By the power of d, as a `say` template.
WEIGHTS = {1: "$1/d$", 2: "$1/{d^2}$"}
MOST_KS = 100
MOST_NEIGHBOURS = 5_000_000  # k for each query, added up
MOST_TERMS = 400_000_000_000  # queries × rows × features


class Rule(NamedTuple):
    """The `k` nearest decide, each with the weight 1/d^`power`. `keep_all` adds their equals."""

    k: int
    power: int = 0
    keep_all: bool = False


class Knn(NamedTuple):
    """`ks` has the values of k to compare, smallest first."""

    space: Space
    rule: Rule
    ks: Sequence[int]
    holdout: Holdout | None = None


def read(given: Given) -> Knn:
    ks = sorted(set(given.need(KS)))
    space = read_space(given, queries=True, target="class")
    holdout = read_task(given, space, MOST_FOLDS if space.is_fitted else MOST_ROWS)
    return _checked(given, space, ks, holdout)


def read_regression(given: Given) -> Knn:
    ks = sorted(set(given.need(KS)))
    space = read_space(given, queries=True, target="value")
    if not space.own_queries:
        raise given.refusal(QUERY, "there is nothing to predict.", "Add a point as `query`.")
    return _checked(given, space, ks, None)


def read_rule(given: Given, k: int) -> Rule:
    return Rule(k, _POWERS[given.get(WEIGHTING, "none")], given.get(TIES) == "keep-all")


def _checked(given: Given, space: Space, ks: list[int], holdout: Holdout | None) -> Knn:
    if len(ks) > MOST_KS:
        raise given.refusal(KS, f"{len(ks):,} values of k are listed.", f"List {MOST_KS} at most.")
    if len(ks) > 1 and not holdout and space.own_queries > 1:
        cause = f"a list of k is tried on one query, and there are {space.own_queries:,}."
        raise given.refusal(KS, cause, "Give one k, or one query.")
    rule, tested = read_rule(given, ks[-1]), len(holdout.rows) if holdout else 0
    rows = len(space.data) - (1 if holdout and holdout.in_turn else tested)
    if rule.k > rows:
        source = "are left to train on" if holdout else "are in the data"
        source = source.replace("are", "is") if rows == 1 else source
        cause = f"k is {rule.k:,}, but only {counted(rows, 'row')} {source}."
        raise given.refusal(K, cause, f"Choose a k of {rows:,} at most.")
    if rule.power and space.metric.similarity:
        cause = f"weights of 1/d need a distance, but {given.get(METRIC)} is a similarity."
        raise given.refusal(WEIGHTING, cause, "Use `metric: hamming`, or remove `weighting`.")
    asked, key = space.own_queries + tested, TEST if holdout else QUERY
    if asked * rule.k > MOST_NEIGHBOURS:
        cause = f"{rule.k:,} neighbours for each of {asked:,} points is past the limit of "
        raise given.refusal(K, f"{cause}{MOST_NEIGHBOURS:,} in all.", "Choose a smaller k.")
    if asked * rows * len(space.data.features) > MOST_TERMS:
        cause = f"{asked:,} points are too many to measure against a table of this size."
        most = MOST_TERMS // (rows * len(space.data.features))
        raise given.refusal(key, cause, f"Ask about {most:,} at most, or use fewer `features`.")
    return Knn(space, rule, ks, holdout)
