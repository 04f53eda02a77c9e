"""Which rows are held out for testing, and which class is the positive one."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.problem.ambiguity import Ambiguity, Reading
from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import DATA, POSITIVE, QUERY, Key, raw, text, whole
from tutor.problem.nodes import Scalar, as_text
from tutor.problem.refusal import did_you_mean, listed, quoted
from tutor.problem.scalars import canonical, fold, to_number
from tutor.problem.tables.lookup import NoSuchRow
from tutor.toolkit.keys import SEED, one_of
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.prose import counted
from tutor.working.ties import RELATIVE

TEST = Key(
    "test",
    raw(),
    "The rows to score: a share such as 0.3, their names, leave-one-out, or training.",
    aliases=("test_size",),
    says={
        "leaveoneout": "leave-one-out testing",
        "training": "Test on the training rows.",
        "#": "Hold out # for testing.",
    },
    role="rows",
)
FOLDS = Key(
    "folds",
    whole(least=2),
    "Cross-validate: cut the rows, in order, into this many runs, and hold out each in turn.",
    aliases=("cv", "k_fold", "n_splits", "cross_validation"),
    says="#-fold cross-validation, with the folds as runs of rows in order",
)
POSITIVE_CLASS = Key(
    "positive_class",
    text(),
    "The class that counts as positive. Default: +1, yes, true or the like, else the first seen.",
    says="Take # as the positive class.",
)
HOLDOUT_KEYS = (TEST, FOLDS, SEED, POSITIVE_CLASS)
MOST_CLASSES = 500
MOST_FOLDS = 2_000
_POSITIVE = ("+1", "1", "+", "yes", "true", "positive", "pos", "+ve")
_NEGATIVE = r"0|-1?|no?|false|neg(?:ative)?|-ve|(?:no|not|non)[ _-].*"
# No single letters: a class F may be female, and N negative.
_PAIRS = {"1": "0", "+1": "-1", "+": "-", "yes": "no", "true": "false", "positive": "negative"}
_OPPOSITES = _PAIRS | {no: yes for yes, no in _PAIRS.items()}
_EACH_IN_TURN = ("leaveoneout", "loo", "loocv")
_TRAINING = ("training", "train", "trainingset", "trainingdata", "resubstitution")


class Holdout(NamedTuple):
    """The test `rows`: drawn at random if there is a `share`, or all of them `in_turn`.

    They take their turns one by one, or in `folds`. Rows that are `seen` are trained on as well.
    """

    rows: Ints
    positive: int | None
    share: float | None = None
    seed: int = 0
    in_turn: bool = False
    folds: int = 0
    seen: bool = False

    @property
    def turns(self) -> list[Ints]:
        """The runs of rows that are held out in turn. The first may have one row more."""
        return np.array_split(self.rows, self.folds or len(self.rows))

    @property
    def most_out(self) -> int:
        """The most rows that are kept from the training at once."""
        if self.in_turn:
            return math.ceil(len(self.rows) / self.folds) if self.folds else 1
        return 0 if self.seen else len(self.rows)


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


def other_class(name: str) -> str:
    """The second class, where every row is of this one: No for Yes."""
    other = _OPPOSITES.get(fold(name), "")
    return (other.title() if name.istitle() else other) or f"not {name}"


def _position(word: str, classes: Sequence[str]) -> int | None:
    for form in (str.strip, fold, to_number):
        known = [form(name) for name in classes]
        if form(word) is not None and form(word) in known:
            return known.index(form(word))
    return None


def read_task(
    given: Given, space: Space, most_folds: int = MOST_FOLDS, one_class: bool = False
) -> Holdout | None:
    """`read_holdout`, for a classifier that has nothing to do without one or a query."""
    check_classes(given, space.data)
    if not space.own_queries and TEST not in given and FOLDS not in given:
        fix = "Add a point as `query`, or hold rows out with `test` or `folds`."
        raise given.refusal(QUERY, "there is nothing to classify.", fix)
    return read_holdout(given, space.data, most_folds, one_class)


def check_classes(given: Given, data: Data) -> None:
    if len(data.classes) < 2:
        cause = f"every row is of class {quoted(data.classes[0])}, so there is nothing to decide."
        raise given.refusal(
            POSITIVE if POSITIVE in given else DATA, cause, "Add rows of another class."
        )


def read_holdout(
    given: Given, data: Data, most_folds: int = MOST_FOLDS, one_class: bool = False
) -> Holdout | None:
    """`most_folds` is the most rows for leave-one-out, and its square the most folds × rows.

    With `one_class`, a turn may leave rows of only one class to train on.
    """
    if (key := one_of(given, (TEST, FOLDS), "choose the test rows")) is None:
        return None
    if len(data.classes) > MOST_CLASSES:
        cause = f"there are {len(data.classes):,} classes, and the limit is {MOST_CLASSES}."
        raise given.refusal(key, cause, "Check that `target` names the column of classes.")
    if data.counts is not None:
        cause = "a row that stands for several cannot be held out or scored."
        raise given.refusal(key, cause, f"Remove `{key.name}`, or write each row out in full.")
    word = node.text.strip() if isinstance(node := given.get(TEST), Scalar) else ""
    positive, seed = read_positive(given, data.classes), given.get(SEED, 0)
    if canonical(word) in _TRAINING and word not in data.names:
        return Holdout(np.arange(len(data)), positive, seen=True)
    if key is FOLDS or canonical(word) in _EACH_IN_TURN:
        holdout = Holdout(np.arange(len(data)), positive, in_turn=True, folds=given.get(FOLDS, 0))
        _check_turns(given, len(data), most_folds)
        if not one_class:
            _check_each_training(given, data, holdout)
        return holdout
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
    fix = "Give a share such as `0.3` or `30%`, row names, `leave-one-out` or `training`."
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
        if folds := re.match(r"(?i)(\d+)[ -]?folds?\b", typed):
            fix = f"Write `folds: {folds[1]}` in place of `test`."
            raise given.refusal(TEST, "cross-validation has a key of its own.", fix) from None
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


def _check_turns(given: Given, size: int, most: int) -> None:
    fix, folds = "Hold out a share, as in `test: 0.3`.", given.get(FOLDS, 0)
    if not folds and size > most:
        cause = f"leave-one-out would train {size:,} times, and the limit is {most:,}."
        raise given.refusal(TEST, cause, fix)
    if folds > size:
        cause = f"{size:,} rows cannot make {folds:,} folds."
        raise given.refusal(FOLDS, cause, f"Use {size:,} at most.")
    if folds > (limit := min(most, MOST_FOLDS) ** 2 // size):
        cause = f"{folds:,} folds of {size:,} rows are too many to train on."
        raise given.refusal(FOLDS, cause, f"Use {limit:,} at most." if limit > 1 else fix)


def _check_each_training(given: Given, data: Data, holdout: Holdout) -> None:
    for n, rows in enumerate(holdout.turns, 1):
        left_out = f"fold {n}" if holdout.folds else data.names[int(rows[0])]
        _check_training(given, np.delete(data.labels, rows), f"without {left_out}, ")


def _check_training(given: Given, labels: Ints, when: str = "") -> None:
    if np.count_nonzero(np.bincount(labels)) < 2:
        left = f"only {counted(len(labels), 'row')} of one class" if len(labels) else "no row"
        cause = f"{when}the training rows need two classes, but {left} would be left."
        if FOLDS in given:
            raise given.refusal(FOLDS, cause, "A fold is a run of rows, so mix the classes' order.")
        raise given.refusal(TEST, cause, "Hold out other rows, or add more.")
