"""Priors and likelihoods that a problem gives, in place of rows to count."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, number, raw
from tutor.problem.nodes import Node, Scalar
from tutor.problem.notation import items
from tutor.problem.refusal import did_you_mean, listed, quoted
from tutor.problem.scalars import canonical
from tutor.toolkit.metrics import Metric
from tutor.toolkit.space import Space, rows_of
from tutor.working import prose
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.formula import Row, given, math
from tutor.working.view import View

from ..stated import PRIORS, by_name, check_total, for_each, opposite, probability, read_priors
from .queries import read_queries

LIKELIHOODS = Key(
    "likelihoods",
    raw(),
    "With priors, in place of data: for each attribute, each value's probability in each class.",
)
_SPREADS = {"variance": 1, "var": 1, "deviation": 2, "sd": 2, "std": 2, "σ": 2}


class Stated(NamedTuple):
    """One attribute's table: a column for each class, and a row for each of the `names`.

    They are its values; or, if it has a `power`, a mean and what gives the variance to that power.
    """

    names: list[str]
    rows: Floats
    power: int = 0


class Tables(NamedTuple):
    priors: Floats
    attributes: list[Stated]


def read_tables(given: Given) -> tuple[Space, Tables]:
    classes = [name.text for name, _ in by_name(given.need(PRIORS), PRIORS.name)]
    if len(classes) < 2:
        fix = "Write it as in `priors: {Yes: 0.6, No: 0.4}`."
        raise given.refusal(PRIORS, "`priors` must name two or more classes.", fix)
    priors = read_priors(given, classes)
    if not (named := by_name(given.need(LIKELIHOODS), LIKELIHOODS.name)):
        fix = "Give each a line, as in `Wind: {Strong: [0.3, 0.6], Weak: [0.7, 0.4]}`."
        raise given.refusal(LIKELIHOODS, "`likelihoods` must name its attributes.", fix)
    features, stated = [name.text for name, _ in named], [_read(*x, classes) for x in named]
    values = {at: _values(table) for at, table in enumerate(stated) if not table.power}
    # Queries are read beside a row, which shows the size of a measurement.
    row = np.array([[table.rows[0, 0] if table.power else 0 for table in stated]])
    labels = {at: list(names) for at, names in values.items()}
    data = Data([""], False, features, row, labels, classes=classes, headed=True)
    given.need(QUERY)
    asked = read_queries(given, data)
    for at, names in values.items():
        for new in labels[at][len(names) :]:
            fix = did_you_mean(new, names) or f"It has {listed(names)}."
            raise given.refusal(QUERY, f"the table of {features[at]} has no {quoted(new)}.", fix)
    space = Space(data, row, asked, asked, rows_of(data), Metric("euclidean"))
    return space, Tables(priors, stated)


def _read(name: Scalar, node: Node, classes: list[str]) -> Stated:
    pairs = by_name(node, name.text)
    if all(isinstance(value, Scalar) and len(items(value)) == 1 for _, value in pairs):
        pairs = [(Scalar("yes"), node)]
    names = [value.text for value, _ in pairs]
    cells = [for_each(classes, value, name.text) for _, value in pairs]
    words = list(map(canonical, names))
    if {"mean", "μ"} & {*words} and len(words) == 2 and (spread := {*words} & {*_SPREADS}):
        at = words.index(word := spread.pop())
        means = [number().read(cell, "mean") for cell in cells[1 - at]]
        rows = np.array([means, [number(above=0).read(cell, word) for cell in cells[at]]])
        return Stated(["μ", "σ" if _SPREADS[word] == 2 else "σ²"], rows, _SPREADS[word])
    rows = np.array([[probability(cell, name.text) for cell in row] for row in cells])
    for kind, column in zip(classes, rows.T):
        check_total(column, f"in class {kind}, the likelihoods of {name.text}", name.place, False)
    return Stated(names, rows)


def _values(table: Stated) -> list[str]:
    """A table that has only yes gives no as well."""
    other = opposite(table.names[0]) if len(table.names) == 1 else None
    return [*table.names, other] if other else table.names


def tables_shown(view: View, space: Space, tables: Tables) -> Iterator[Block]:
    classes, shown = space.data.classes, view.sample(len(space.data.classes))
    yield lines(*(math("P(#) = #", classes[c], given(tables.priors[c])) for c in shown))
    for feature, table in zip(space.data.features, tables.attributes):
        over = "In class" if table.power else "Likelihood in"
        columns = [Column(feature), *(Column(classes[c], over=over, tint=c) for c in shown)]
        # In a row of its own each entry stays as it was given.
        rows = [
            [table.names[n], *(Row((given(p),)) for p in table.rows[n, shown])]
            for n in view.sample(len(table.names))
        ]
        yield Table(columns, rows, left_out=len(table.names) - len(rows))
    asked = prose.listed([space.query(n) for n in range(len(space.asked))], most=view.rows)
    yield prose.say("Queries: #" if len(space.asked) > 1 else "Query: #", asked)
