"""The keys of a confusion problem: the two labels of each row, or the counts."""

from typing import Any, NamedTuple

import numpy as np

from tutor.methods.scores.rand_index.labellings import (
    LABELLING_KEYS,
    PREDICTED,
    Labellings,
    read_labellings,
)
from tutor.problem.given import Given
from tutor.problem.keys import Key, choice, labels, raw, whole
from tutor.problem.scalars import fold
from tutor.toolkit.evaluation.holdout import MOST_CLASSES, POSITIVE_CLASS, read_positive
from tutor.toolkit.keys import one_of
from tutor.toolkit.partition import coded
from tutor.working.arrays import Floats, Ints

COUNTS = Key(
    "counts",
    raw(),
    "The matrix itself. Unless its headings say otherwise, each row is an actual class.",
    aliases=("matrix",),
)
ROWS = Key(
    "rows",
    choice("actual", "predicted"),
    "Which classes the rows of `counts` stand for. Default: as its headings say, or else actual.",
)
CLASSES = Key("classes", labels(), "The classes of `counts`, in order. Default: A, B, ...")
OUTCOMES = tuple(
    Key(short, whole(least=0), f"The number of {long}s.", aliases=(long, f"{long}s"))
    for short, long in (
        ("tp", "true positive"),
        ("fn", "false negative"),
        ("fp", "false positive"),
        ("tn", "true negative"),
    )
)
KEYS: tuple[Key[Any], ...] = (*LABELLING_KEYS, POSITIVE_CLASS, COUNTS, ROWS, CLASSES, *OUTCOMES)


class Labelled(NamedTuple):
    rows: Labellings
    actual: Ints
    predicted: Ints


class Confusion(NamedTuple):
    """Either the rows are `labelled`, or the `counts` are given."""

    classes: list[str]
    positive: int | None
    labelled: Labelled | None = None
    counts: Floats | None = None


def read(given: Given) -> Confusion:
    ways = (LABELLING_KEYS, (COUNTS, ROWS, CLASSES), OUTCOMES)
    used = [found[0] for keys in ways if (found := [key for key in keys if key in given])]
    way = one_of(given, used, "give the results")
    if way and way in (COUNTS, ROWS, CLASSES, *OUTCOMES):
        classes, counts = _outcomes(given) if way in OUTCOMES else _counts(given)
        if not counts.any():
            raise given.refusal(way, "every count is 0.", "Give at least one result.")
        return Confusion(classes, read_positive(given, classes), counts=counts)
    rows = read_labellings(given)
    classes, codes = coded(given, PREDICTED, [*rows.actual, *rows.predicted])
    if len(classes) > MOST_CLASSES:
        cause = f"there are {len(classes):,} different labels, and the limit is {MOST_CLASSES}."
        raise given.refusal(PREDICTED, cause, "Give classes, not scores or measurements.")
    actual, predicted = map(set, codes.reshape(2, -1).tolist())
    if not actual & predicted and (len(classes) > 2 or len(codes) == 2):
        fix = "Spell each class one way in both, with a comma after each label."
        raise given.refusal(PREDICTED, "`actual` and `predicted` have no label in common.", fix)
    return Confusion(classes, read_positive(given, classes), Labelled(rows, *codes.reshape(2, -1)))


def _outcomes(given: Given) -> tuple[list[str], Floats]:
    counts = np.array([given.need(key) for key in OUTCOMES], dtype=float).reshape(2, 2)
    positive = given.get(POSITIVE_CLASS)
    return [positive, f"not {positive}"] if positive else ["positive", "negative"], counts


def _counts(given: Given) -> tuple[list[str], Floats]:
    from tutor.problem.tables.contingency import read_counts

    named, counts = read_counts(given.grid(COUNTS), given.get(ROWS))
    if len(counts) > MOST_CLASSES:
        cause = f"there are {len(counts):,} classes, and the limit is {MOST_CLASSES}."
        raise given.refusal(COUNTS, cause, "Join some of them.")
    if not ((counts >= 0) & (counts % 1 == 0)).all():
        raise given.refusal(COUNTS, "a count must be a whole number, 0 or more.", "Correct it.")
    letters = [chr(ord("A") + n) if n < 26 else f"C{n + 1}" for n in range(len(counts))]
    classes = given.get(CLASSES, named or letters)
    if named and set(map(fold, classes)) == set(map(fold, named)):
        return named, counts
    if not len(classes) == len(set(classes)) == len(counts):
        cause = f"`counts` has {len(counts)} classes, so `classes` needs as many different names."
        raise given.refusal(CLASSES, cause, "Name each once, in the order of the rows.")
    return classes, counts
