"""Which rows are held out for testing, and which class is the positive one."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.problem.ambiguity import Ambiguity, Reading
from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import DATA, POSITIVE, QUERY, Key, raw, text
from tutor.problem.nodes import Scalar, as_text
from tutor.problem.refusal import did_you_mean, listed, quoted
from tutor.problem.scalars import canonical, fold, to_number
from tutor.problem.tables.lookup import NoSuchRow
from tutor.toolkit.keys import SEED
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.prose import counted
from tutor.working.ties import RELATIVE

TEST = Key(
    "test",
    raw(),
    "Rows to hold out and score: a share such as 0.3, their names, or leave-one-out.",
    aliases=("test_size",),
    says={
        "leaveoneout": "leave-one-out testing",
        "training": "Test on the training rows.",
        "#": "Hold out # for testing.",
    },
)
POSITIVE_CLASS = Key(
    "positive_class",
    text(),
    "The class that counts as positive. Default: +1, yes, true or the like, else the first seen.",
    says="Take # as the positive class.",
)
HOLDOUT_KEYS = (TEST, SEED, POSITIVE_CLASS)
MOST_CLASSES = 500
MOST_FOLDS = 2_000
_POSITIVE = ("+1", "1", "+", "yes", "true", "positive", "pos", "+ve")
_NEGATIVE = r"0|-1?|no?|false|neg(?:ative)?|-ve|(?:no|not|non)[ _-].*"
_EACH_IN_TURN = ("leaveoneout", "loo", "loocv")


class Holdout(NamedTuple):
    """The test `rows`: drawn at random if there is a `share`, or all of them `in_turn`."""

    rows: Ints
    positive: int | None
    share: float | None = None
    seed: int = 0
    in_turn: bool = False


def read_positive(given: Given, classes: Sequence[str]) -> int | None:
    """The positive class. Among more than two there is none, unless it is named."""
    named = given.get(POSITIVE_CLASS)
    if named is None:
        return _usual_positive(classes) if len(classes) <= 2 else None
    if (position := _position(named, classes)) is None:
        fix = did_you_mean(named, classes) or f"The classes are {listed(classes)}."
        raise given.refusal(POSITIVE_CLASS, f"{quoted(named)} is not one of the classes.", fix)
    return position


def _usual_positive(classes: Sequence[str]) -> int:
    """The class whose name says yes; or else the other, where the first one's name says no."""
    for word in _POSITIVE:
        if (position := _position(word, classes)) is not None:
            return position
    first, last = fold(classes[0]), fold(classes[-1])
    denies = first in (f"non{last}", f"not{last}") or (first, last) == ("f", "t")
    return len(classes) - 1 if denies or re.fullmatch(_NEGATIVE, first) else 0


def _position(word: str, classes: Sequence[str]) -> int | None:
    for form in (str.strip, fold, to_number):
        known = [form(name) for name in classes]
        if form(word) is not None and form(word) in known:
            return known.index(form(word))
    return None


def read_task(given: Given, space: Space, most_folds: int = MOST_FOLDS) -> Holdout | None:
    """`read_holdout`, for a classifier that has nothing to do without one or a query."""
    check_classes(given, space.data)
    if not space.own_queries and TEST not in given:
        fix = "Add a point as `query`, or hold rows out with `test`."
        raise given.refusal(QUERY, "there is nothing to classify.", fix)
    return read_holdout(given, space.data, most_folds)


def check_classes(given: Given, data: Data) -> None:
    if len(data.classes) < 2:
        cause = f"every row is of class {quoted(data.classes[0])}, so there is nothing to decide."
        raise given.refusal(
            DATA if DATA in given else POSITIVE, cause, "Add rows of another class."
        )


def read_holdout(given: Given, data: Data, most_folds: int = MOST_FOLDS) -> Holdout | None:
    node = given.get(TEST)
    if node is None:
        return None
    if len(data.classes) > MOST_CLASSES:
        cause = f"there are {len(data.classes):,} classes, and the limit is {MOST_CLASSES}."
        raise given.refusal(TEST, cause, "Check that `target` names the column of classes.")
    word = node.text.strip() if isinstance(node, Scalar) else ""
    positive, seed = read_positive(given, data.classes), given.get(SEED, 0)
    if canonical(word) in _EACH_IN_TURN:
        _check_folds(given, data, most_folds)
        return Holdout(np.arange(len(data)), positive, in_turn=True)
    share = _share(given, word, data)
    rows = _named(given, data) if share is None else _drawn(given, len(data), share, seed)
    _check_training(given, np.delete(data.labels, rows))
    return Holdout(np.sort(rows), positive, share, seed)


def _share(given: Given, word: str, data: Data) -> float | None:
    number = to_number(word.removesuffix("%"))
    if number is None:
        return None
    share = number / 100 if word.endswith("%") else number
    if 0 < share < 1:
        return share
    if word in data.names:
        return None
    fix = "Give a share such as `0.3` or `30%`, a list of row names, or `leave-one-out`."
    raise given.refusal(TEST, f"a share must lie between 0 and 1, not at {quoted(word)}.", fix)


def _drawn(given: Given, size: int, share: float, seed: int) -> Ints:
    """The rows that scikit-learn's train_test_split draws with this random_state."""
    if seed >= 2**32:
        raise given.refusal(SEED, "`seed` is too large.", f"Keep it below {2**32:,}.")
    count = math.ceil(share * size * (1 - RELATIVE))
    return np.random.RandomState(seed).permutation(size)[:count].astype(np.intp)


def _named(given: Given, data: Data) -> Ints:
    try:
        rows = given.rows(TEST, data)
    except NoSuchRow as refusal:
        typed = as_text(given.need(TEST))
        if not re.search(r"\b\d", typed):
            raise
        cause = f"`test` names rows of the data to hold out, but {refusal.faults[0].cause}"
        new = Reading("it is a new point", {"query": typed, "test": ""})
        raise Ambiguity(cause, [new] * (QUERY not in given), given.place(TEST), True) from None
    if not rows:
        raise given.refusal(TEST, "`test` is an empty list.", "Name a row, or remove it.")
    if (times := np.bincount(rows)).max() > 1:
        cause = f"{data.names[int(times.argmax())]} is listed twice."
        raise given.refusal(TEST, cause, "List each test row once.")
    return np.array(rows, dtype=np.intp)


def _check_folds(given: Given, data: Data, most: int) -> None:
    if len(data) > most:
        cause = f"leave-one-out would train {len(data):,} times, and the limit is {most:,}."
        raise given.refusal(TEST, cause, "Hold out a share, as in `test: 0.3`.")
    rarest = np.bincount(data.labels)[data.labels].argmin()
    _check_training(given, np.delete(data.labels, rarest), f"without {data.names[int(rarest)]}, ")


def _check_training(given: Given, labels: Ints, when: str = "") -> None:
    if np.count_nonzero(np.bincount(labels)) < 2:
        left = f"only {counted(len(labels), 'row')} of one class" if len(labels) else "no row"
        cause = f"{when}the training rows need two classes, but {left} would be left."
        raise given.refusal(TEST, cause, "Hold out other rows, or add more.")
