"""Reading `actual` and `predicted`: two labels for each point."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from tutor.problem.data import Data, numbered
from tutor.problem.given import Given
from tutor.problem.keys import CASE, COLUMNS, DATA, DECIMAL, HEADER, ID, Key, raw
from tutor.problem.limits import MOST_ROWS
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal, listed, quoted
from tutor.problem.scalars import fold
from tutor.working.arrays import Ints
from tutor.working.prose import counted

_FORMS = "a label for each point, the points in each group, or a column of `data`."
ACTUAL = Key(
    "actual",
    raw(),
    f"The true classes: {_FORMS}",
    aliases=("true", "truth", "y_true"),
    role="column",
)
PREDICTED = Key(
    "predicted", raw(), f"What was predicted: {_FORMS}", aliases=("y_pred",), role="column"
)
_COUNTS = ("count", "counts", "frequency", "freq", "n", "number", "cases")
LABELLING_KEYS = (ACTUAL, PREDICTED, DATA, COLUMNS, ID, HEADER, DECIMAL, CASE)


class Labellings(NamedTuple):
    """Each point's name and its two labels, as they were typed."""

    names: Sequence[str]
    actual: list[str]
    predicted: list[str]


def read_labellings(given: Given) -> Labellings:
    if DATA in given:
        return _from_table(given, given.data(categories=True, by_feature=False))
    (names, actual), (others, predicted) = (_listed(given, key) for key in (ACTUAL, PREDICTED))
    if names and others:
        predicted = _in_order(given, names, dict(zip(map(fold, others), predicted)))
    if len(actual) != len(predicted):
        cause = f"`actual` has {counted(len(actual), 'point')}, but `predicted` {len(predicted):,}."
        raise given.refusal(PREDICTED, cause, "Give both for every point.")
    return Labellings(names or others or numbered("P", len(actual)), actual, predicted)


def _from_table(given: Given, data: Data) -> Labellings:
    """A column of counts says how many times each row occurs."""
    used = [_column(given, key, data) for key in (ACTUAL, PREDICTED)]
    times = None
    for at, name in enumerate(data.features):
        if at in used:
            continue
        if times is None and fold(name) in _COUNTS and at not in data.categories:
            times = _counts(given, data, at)
        else:
            given.notes.append(f"Column {quoted(name)} is left out: it is not needed.")
    if times is not None and (times != 1).any():
        rows = np.arange(len(data)).repeat(times)
        data = replace(data, names=numbered("P", len(rows)), points=data.points[rows])
    return Labellings(data.names, *(labels_in(data, column) for column in used))


def _counts(given: Given, data: Data, column: int) -> Ints:
    times, name = data.points[:, column], data.features[column]
    if (times < 0).any() or (times % 1).any() or not 0 < times.sum() <= MOST_ROWS:
        cause = f"column {quoted(name)} must hold counts that add up to {MOST_ROWS:,} at most."
        raise given.refusal(DATA, cause, "Correct it, or remove it.")
    return times.astype(np.intp)


def _column(given: Given, key: Key[Node], data: Data) -> int:
    name = spelled(given.get(key) or Scalar(key.name))
    columns = [fold(feature) for feature in data.features]
    spellings = [name] if key in given else [name, *key.aliases]
    found = [word for word in map(fold, spellings) if word in columns]
    if not found:
        fix = f"Set `{key.name}` to one of {listed(data.features, 'or')}."
        fix += " A table of counts goes under `counts`."
        cause = f"the data has no column {quoted(name)}."
        raise given.refusal(key if key in given else DATA, cause, fix)
    return columns.index(found[0])


def labels_in(data: Data, column: int) -> list[str]:
    """The column's cells as text, though they may have been read as numbers."""
    values, places = np.unique(data.points[:, column], return_inverse=True)
    kinds = data.categories.get(column)
    labels = [kinds[int(value)] if kinds else f"{value:.15g}" for value in values]
    return [labels[place] for place in places.tolist()]


def _listed(given: Given, key: Key[Node]) -> tuple[list[str], list[str]]:
    """The points' names, if they are given, and their labels.

    The key holds labels, `name: label` pairs, or groups of names, which may each have a label.
    """
    found = items(given.need(key))
    if not 0 < len(found) <= MOST_ROWS:
        cause = f"`{key.name}` has {len(found):,} labels."
        raise given.refusal(key, cause, f"Give from 1 to {MOST_ROWS:,}.")
    if all(isinstance(item, Scalar) for item in found):
        return [], [_text(item) for item in found]
    pairs = [item.pairs[0] for item in found if isinstance(item, Mapping)]
    if len(pairs) < len(found):
        pairs = [(Scalar(str(number)), item) for number, item in enumerate(found, 1)]
    elif all(isinstance(label, Scalar) for _, label in pairs):
        return _names([name for name, _ in pairs]), [_text(label) for _, label in pairs]
    members = [(point, _text(label)) for label, group in pairs for point in items(group)]
    return _names([point for point, _ in members]), [label for _, label in members]


def _text(node: Node) -> str:
    if not isinstance(node, Scalar):
        cause = f"{quoted(spelled(node))} is not one label or name."
        raise Refusal(cause, "Check the brackets.", node.place)
    if node.text.strip() in ("", "?"):
        raise Refusal("a label is missing.", "Fill it in, or leave that point out.", node.place)
    return node.text.strip()


def _names(nodes: Sequence[Node]) -> list[str]:
    names: dict[str, str] = {}
    for node in nodes:
        name = _text(node)
        if fold(name) in names:
            fix = "A group lists its points by name. For labels, write one flat list."
            raise Refusal(f"the point {quoted(name)} is listed twice.", fix, node.place)
        names[fold(name)] = name
    return list(names.values())


def _in_order(given: Given, names: list[str], labels: dict[str, str]) -> list[str]:
    """The labels in the order of `names`, then those of any other points."""
    for name in names:
        if fold(name) not in labels:
            cause = f"the point {quoted(name)} is in `actual` but not in `predicted`."
            raise given.refusal(PREDICTED, cause, "List the same points in both.")
    return [labels.pop(fold(name)) for name in names] + list(labels.values())
