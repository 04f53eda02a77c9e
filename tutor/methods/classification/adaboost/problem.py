"""AdaBoost's keys: a table to find stumps in, or only the rows that each round gets wrong."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import COUNT, DATA, Key, choice, numbers, raw, whole, wholes
from tutor.problem.nodes import Node, Scalar, spelled, unnamed
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, listed
from tutor.problem.tables.lookup import as_rows
from tutor.toolkit import splits
from tutor.toolkit.attributes import ATTRIBUTE_KEYS, check_size, read_attributes
from tutor.toolkit.evaluation.holdout import (
    HOLDOUT_KEYS,
    Holdout,
    check_classes,
    read_holdout,
    read_positive,
)
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.prose import counted
from tutor.working.ties import equal

MOST_ROUNDS = 500
ROUNDS = Key(
    "rounds",
    whole(least=1, most=MOST_ROUNDS),
    "Stop after this many rounds, each of which finds a stump.",
    aliases=("iterations", "n_estimators"),
    says="# round(s)",
    role="limit",
)
STUMPS = Key(
    "stumps",
    choice("opposite", "any"),
    "A stump's two sides have opposite classes (the default), or any, even the same.",
    says={"opposite": "stumps whose sides differ in class", "any": "stumps whose sides may agree"},
)
N = Key("n", whole(least=2, most=200_000), "In place of data: how many rows there are.")
MISTAKES = Key(
    "mistakes",
    raw(),
    "In place of data: for each round, the rows that it gets wrong, counted from 1.",
    aliases=("misclassified",),
)
WEIGHTS = Key(
    "weights",
    numbers(above=0),
    "The rows' weights at the start. Default: all equal.",
    says="the starting weights #",
)
_OF_A_TABLE = (*(key for key in ATTRIBUTE_KEYS if key is not COUNT), STUMPS, *HOLDOUT_KEYS)
KEYS = (*_OF_A_TABLE, ROUNDS, N, MISTAKES, WEIGHTS)


class AdaBoost(NamedTuple):
    """It has a `space` to find stumps in, or else the rows that each round gets `wrong`."""

    start: Floats
    rounds: int
    wrong: Sequence[Ints] = ()
    space: Space | None = None
    holdout: Holdout | None = None
    positive: int = 0
    any_sides: bool = False
    place: Place = Place()


def read(given: Given) -> AdaBoost:
    if MISTAKES in given or N in given:
        return _read_mistakes(given)
    space = read_attributes(given)
    data, rounds = space.data, given.need(ROUNDS)
    check_classes(given, data)
    if len(data.classes) > 2:
        cause = f"AdaBoost takes two classes, but here there are {listed(data.classes)}."
        fix = "Keep two, or check `target`. If one is a heading, add `header: true`."
        raise given.refusal(DATA, cause, fix)
    splits.check_values(given, data, grouped=True)
    if (holdout := read_holdout(given, data)) and WEIGHTS in given:
        cause = "starting weights are for all the rows, but some are to be held out."
        raise given.refusal(WEIGHTS, cause, "Remove `weights`.")
    runs = len(holdout.turns) if holdout and holdout.in_turn else 1
    # A round of a few rows takes as long as one of a thousand.
    size, what = max(len(data), 1_000) * len(data.features), "rows × columns × rounds"
    check_size(size * rounds * runs, f"{what} × folds" if runs > 1 else what, given.place(ROUNDS))
    positive, sides = read_positive(given, data.classes) or 0, given.get(STUMPS) == "any"
    start = _start(given, len(data))
    return AdaBoost(start, rounds, (), space, holdout, positive, sides, given.place(DATA))


def _read_mistakes(given: Given) -> AdaBoost:
    for key in _OF_A_TABLE:
        if key in given:
            cause = f"`{key.name}` belongs to a table, but `n` and `mistakes` stand in for one."
            raise given.unused(key, cause, "Keep one of them.")
    size = len(given.need(WEIGHTS)) if WEIGHTS in given and N not in given else given.need(N)
    node = as_rows(given.need(MISTAKES))
    if isinstance(node, Scalar) and node.text.isdecimal():
        cause = f"{node.text} could be a row, or how many rows are wrong."
        raise given.refusal(MISTAKES, cause, "List the wrong rows, as in `[3]` or `[1, 2, 3]`.")
    parts = items(node)
    # A plain list is one round, unless its items have a line each.
    is_plain = all(isinstance(part, Scalar) and len(items(part)) == 1 for part in parts)
    is_one = is_plain and len({part.place.line for part in parts}) < max(2, len(parts))
    rounds = [node] if is_one else list(map(unnamed, parts))
    wrong = [_rows(part, size) for part in rounds]
    if given.get(ROUNDS, len(wrong)) != len(wrong):
        cause = f"`mistakes` has {counted(len(wrong), 'round')}, and not {given.get(ROUNDS)}."
        raise given.refusal(ROUNDS, cause, "Give a list for each round, as in `[[1, 4], [2]]`.")
    check_size(max(size, 10_000) * len(wrong), "rows × rounds", given.place(MISTAKES))
    return AdaBoost(_start(given, size), len(wrong), wrong)


def _rows(node: Node, size: int) -> Ints:
    # A row may have a letter before its number, as P3 has in the working.
    text = re.sub(r"(?i)\b(?:[a-z]|rows? ?)(?=\d)", "", " ".join(map(spelled, items(node))))
    is_empty = text.lower() in ("", "none")
    rows = [] if is_empty else wholes(1, size).read(Scalar(text, node.place), "mistakes")
    if len(set(rows)) < len(rows):
        raise Refusal("a row is listed twice.", "List the wrong rows once each.", node.place)
    if len(rows) == size:
        cause = "this round gets every row wrong, so α has no value."
        raise Refusal(cause, "List only the rows that it gets wrong.", node.place)
    return np.array(rows, np.intp) - 1


def _start(given: Given, size: int) -> Floats:
    weights = np.array(given.get(WEIGHTS, [1.0] * size))
    if len(weights) != size:
        cause = f"there are {counted(len(weights), 'weight')} for {size:,} rows."
        raise given.refusal(WEIGHTS, cause, "Give one for each row.")
    if WEIGHTS in given and not equal(weights.sum(), 1):
        given.notes.append(f"The weights are divided by their sum, which is {weights.sum():g}.")
    return np.asarray(weights / weights.sum())
