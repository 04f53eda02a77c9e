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
from tutor.toolkit.shares import probability
from tutor.toolkit.space import Space, rows_of
from tutor.working import prose
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, Column, Table, lines
from tutor.working.expressions import Dim, Either, Known
from tutor.working.formula import Row, given, math
from tutor.working.mistakes import Mistake
from tutor.working.quantities import work
from tutor.working.sheet import Sheet
from tutor.working.view import View

from ..rule import as_stated
from ..stated import PRIORS, by_name, check_total, for_each, opposite, read_priors
from .likelihoods import LIKELIHOODS_ENTRY, PRIORS_ENTRY, at_queries, density
from .posteriors import Likelihood, decide
from .queries import read_queries

LIKELIHOODS = Key(
    "likelihoods",
    raw(),
    "With priors, in place of data: for each attribute, each value's probability in each class.",
    role="data",
)
_SPREADS = dict.fromkeys(("variance", "var", "σ²"), "σ²")
_SPREADS |= dict.fromkeys(("deviation", "standarddeviation", "sd", "std", "stdev", "σ"), "σ")


class Stated(NamedTuple):
    """One attribute's table: a column for each class, and a row for each of the `names`.

    They are its values; or, if it `is_measured`, they are μ and then σ or σ².
    """

    names: list[str]
    rows: Floats
    is_measured: bool = False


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
    values = {at: _values(table) for at, table in enumerate(stated) if not table.is_measured}
    # Queries are read beside a row, which shows the size of a measurement.
    row = np.array([[table.rows[0, 0] if table.is_measured else 0 for table in stated]])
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
    # Just a probability for each class is that of a yes.
    if all(isinstance(value, Scalar) and len(items(value)) == 1 for _, value in pairs):
        pairs = [(Scalar("yes"), node)]
    names = [value.text for value, _ in pairs]
    cells = [for_each(classes, value, name.text) for _, value in pairs]
    words = list(map(canonical, names))
    if {"mean", "μ"} & {*words} and len(words) == 2 and (spread := {*words} & {*_SPREADS}):
        (word,) = spread
        at = words.index(word)
        means = [number().read(cell, "mean") for cell in cells[1 - at]]
        rows = np.array([means, [number(above=0).read(cell, word) for cell in cells[at]]])
        return Stated(["μ", _SPREADS[word]], rows, is_measured=True)
    rows = np.array([[probability(cell, name.text) for cell in row] for row in cells])
    for kind, column in zip(classes, rows.T):
        check_total(column, f"in class {kind}, the likelihoods of {name.text}", name.place, False)
    return Stated(names, rows)


def _values(table: Stated) -> list[str]:
    """A table that has only yes gives no as well."""
    other = opposite(table.names[0]) if len(table.names) == 1 else None
    return [*table.names, other] if other else table.names


def from_tables(space: Space, tables: Tables, sheet: Sheet) -> None:
    query, kind = space.query_dim, Dim(space.data.classes)
    with sheet.step("Data"):
        sheet.show(_shown, space, tables)
        stated = Known("P(c)", tables.priors, kind, style="given")
        prior = work(sheet, "P(c)", stated, marks=0, exact=True, few=0, **PRIORS_ENTRY)

    def likelihood(at: int) -> Likelihood:
        table, x = tables.attributes[at], Known("x", space.queries[:, at], query)
        if not table.is_measured:
            return _looked_up(table, Dim(space.data.categories[at]), kind, x, sheet)
        mu, spread = Known("μ", table.rows[0], kind), Known("σ", table.rows[1], kind)
        variance = spread**2 if table.names[1] == "σ" else spread.called("σ^2")
        return density(space.data.features[at], x, mu, variance, sheet)

    advice = "Check the likelihoods that are 0."
    decide(space, query, as_stated("P(c)", prior.array, kind), likelihood, advice, sheet)


def _looked_up(table: Stated, value: Dim, kind: Dim, x: Known, sheet: Sheet) -> Likelihood:
    """If the table has fewer rows than there are values, the second is the first's opposite."""
    rows = np.broadcast_to(table.rows, (len(value), len(kind)))
    stated, places = Known("", rows, value, kind, style="given"), np.indices(rows.shape)[0]
    words = "That is the table's entry, and the query has the opposite value. Take it from 1."
    is_opposite = places >= len(table.names)
    p = work(
        sheet,
        "P(x | c)",
        Either(Known("", is_opposite, value, kind), 1 - stated, stated),
        asked=np.isin(places, x.array),
        rule=prose.say("Read the query's value from the table."),
        mistakes=[Mistake("complement not taken", words, stated)] if is_opposite.any() else [],
        generic=False,
        exact=True,
        marks=0.5,
        **LIKELIHOODS_ENTRY,
    )
    return at_queries(as_stated("P(x | c)", p.array, value, kind), x)


def _shown(view: View, space: Space, tables: Tables) -> Iterator[Block]:
    classes, shown = space.data.classes, view.sample(len(space.data.classes))
    yield lines(*(math("P(#) = #", classes[c], given(tables.priors[c])) for c in shown))
    for feature, table in zip(space.data.features, tables.attributes):
        over = "In class" if table.is_measured else "Likelihood in"
        columns = [Column(feature), *(Column(classes[c], over=over, tint=c) for c in shown)]
        # In a row of its own each entry stays as it was given.
        rows = [
            [table.names[n], *(Row((given(p),)) for p in table.rows[n, shown])]
            for n in view.sample(len(table.names))
        ]
        yield Table(columns, rows, left_out=len(table.names) - len(rows))
    asked = prose.listed([space.query(n) for n in range(len(space.asked))], most=view.rows)
    yield prose.say("Queries: #" if len(space.asked) > 1 else "Query: #", asked)
