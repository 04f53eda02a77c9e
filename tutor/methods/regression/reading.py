"""Reading a regression's rows, and the weights that it gives."""

import re
from dataclasses import replace

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.data import Data, numbered
from tutor.problem.given import Given
from tutor.problem.keys import (
    COLUMNS,
    DATA,
    POSITIVE,
    QUERY,
    ROWS,
    TARGET,
    Key,
    Kind,
    number,
    numbers,
    wrong_kind,
)
from tutor.problem.nodes import Node, spelled
from tutor.toolkit.keys import SCALE, one_of, read_space, with_keys, without_rows
from tutor.toolkit.space import Space
from tutor.working.entries import Axis
from tutor.working.prose import counted

from .model import Model, Terms

MOST_WEIGHTS = 100


def _column(node: Node, name: str) -> list[float]:
    """One number, or one point, is more likely to be meant as the query."""
    values = numbers().read(node, name)
    if len(values) < 2 or spelled(node).startswith("("):
        fix = "Write it as in `[1, 2, 3]`. A point to predict at goes under `query`."
        raise wrong_kind(node, name, "a list with a value for each row", fix)
    return values


COLUMN = Kind(_column, {"type": ["array", "string"]})
X = Key("x", COLUMN, "The only feature's value in each row. With `y`, it replaces `data`.")
Y = Key("y", COLUMN, "The value to predict in each row, beside `x`.")
W = Key(
    "w",
    numbers(),
    "A weight for each feature, to use or to start from. Default: all 0.",
    ("weights", "coefficients", "slope"),
    says="the weights $w$ = (#)",
)
B = Key(
    "b",
    number(),
    "The intercept, to use or to start from. Default: 0.",
    ("bias",),
    says="the intercept $b$ = #",
)


def read_rows(given: Given, target: str, degree: int = 1) -> Space:
    """With `w` and `query` there need be no data. The space then has no rows."""
    if X in given or Y in given:
        given = _with_lists_as_data(given)
    if W in given and DATA not in given and POSITIVE not in given:
        return _queries_alone(given, degree)
    space = read_space(given, target=target)
    if ROWS not in given and _is_x_above_y(space.data):
        given = with_keys(given, {ROWS.name: "features"})
        space = read_space(given, target=target)
    data, queries = space.data, given.queries(space.data)
    if len(data.features) > MOST_WEIGHTS:
        cause = f"there are {len(data.features):,} features, and the limit is {MOST_WEIGHTS}."
        raise given.refusal(DATA, cause, "Choose some with `features`.")
    if TARGET not in given:
        _check_y_is_last(given, data)
        data = data if data.headed else _named_x_and_y(data)
    return space._replace(data=data, rows=Axis(data.names), asked=queries, queries=queries)


def _with_lists_as_data(given: Given) -> Given:
    one_of(given, (DATA, X if X in given else Y), "give the rows")
    x, y = given.need(X), given.need(Y)
    if len(x) != len(y):
        cause = f"`x` has {len(x):,} values, but `y` has {len(y):,}."
        raise given.refusal(Y, cause, "Give both for every row.")
    columns = given.get(COLUMNS, ["x", "y"])
    return with_keys(given, {DATA.name: list(zip(x, y)), COLUMNS.name: columns})


def _queries_alone(given: Given, degree: int) -> Space:
    if QUERY not in given:
        raise given.refusal(W, "there is nothing to use `w` on.", "Add `query` or `data`.")
    if given.get(SCALE, "none") != "none":
        raise given.refusal(SCALE, "there is no data to scale by.", "Add `data`, or remove it.")
    count = len(given.need(W)) // degree
    return without_rows(given, list(numbered("x", count)) if count > 1 else ["x"])


def _is_x_above_y(data: Data) -> bool:
    return len(data) == 2 and [name.lower() for name in data.names] == ["x", "y"]


def _check_y_is_last(given: Given, data: Data) -> None:
    y, last = next((name for name in data.features if name.lower() == "y"), ""), data.target or ""
    if y and re.fullmatch(r"(?i)x_?\d*", last):
        cause = f"the last column is usually predicted, but that is {last} and not {y}."
        ways = {name: f"{name} is predicted" for name in (y, last)}
        raise either(cause, TARGET.name, ways, given.place(DATA))


def _named_x_and_y(data: Data) -> Data:
    features = data.features if len(data.features) > 1 else ["x"]
    return replace(data, features=features, target="y" if data.target == "value" else data.target)


def read_model(given: Given, terms: Terms, intercept: bool = True) -> Model:
    w, b = given.get(W, [0.0]), given.get(B, 0.0)
    if len(w) != terms.count and w != [0]:
        each = "term" if terms.degree > 1 else "feature"
        cause = f"`w` has {counted(len(w), 'weight')} for {counted(terms.count, each)}."
        raise given.refusal(W, cause, f"Give one for each {each}, and the intercept as `b`.")
    if b and not intercept:
        raise given.refusal(B, "`b` is given, but `intercept` is false.", "Remove one of them.")
    return Model(terms, np.zeros(terms.count) + w, b if intercept else None)
