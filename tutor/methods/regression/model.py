"""The regressions' model, with a weight w for each term and an intercept b, and how it is shown."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.nodes import Lazy
from tutor.toolkit.plots import MOST_DOTS
from tutor.toolkit.queries import each_query
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Table
from tutor.working.entries import Axis
from tutor.working.expressions import Dim, Known, total
from tutor.working.figures import Dots
from tutor.working.formula import Formula, Word, chain, linear, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import snap
from tutor.working.view import View

# More terms than this would crowd a rule or a table.
FEW_TERMS = 4
CURVE_POINTS = 81


class Terms:
    """The features, then their squares, and so on. The working calls them x₁, x₂, x₁², x₂².

    `powers` has each term's feature and power. Symbols are `math` templates.
    """

    def __init__(self, space: Space, degree: int = 1) -> None:
        self.degree, self.is_scaled = degree, space.scale != "none"
        self.features = [f"{name}′" if self.is_scaled else name for name in space.data.features]
        self.powers = [(n, p) for p in range(1, degree + 1) for n in range(len(self.features))]
        self.count = len(self.powers)
        names = [self.features[n] + (f"^{p}" if p > 1 else "") for n, p in self.powers]
        self.dim = Dim(Axis(names, listed=True))

    def values(self, points: Floats) -> Floats:
        if self.degree == 1:
            return points
        return np.hstack([points**power for power in range(1, self.degree + 1)])

    def at(self, points: Floats, row: Dim) -> Known:
        return Known("x", self.values(points), row, self.dim)

    def symbol(self, feature: int, power: int = 1) -> str:
        x = f"x_{{{feature + 1}}}" if len(self.features) > 1 else "x"
        return f"{x}^{{{power}}}" if power > 1 else x

    @property
    def symbols(self) -> list[str]:
        return [self.symbol(feature, power) for feature, power in self.powers]

    def weight(self, term: int) -> str:
        return f"w_{{{term + 1}}}" if self.count > 1 else "w"

    def rule(self, intercept: bool = True) -> Formula:
        """w₁x₁ + w₂x₂ + b"""
        products = "w·x"
        if self.count <= FEW_TERMS:
            products = " + ".join(f"{self.weight(n)}{{{x}}}" for n, x in enumerate(self.symbols))
        return math(f"{products} + b" if intercept else products)

    def fields(self, points: Floats) -> list[Field]:
        """A table's column for each feature, if there are few."""
        if len(self.features) >= FEW_TERMS:
            return []
        return [field(math(self.symbol(n)), column) for n, column in enumerate(points.T)]

    def named(self) -> list[Formula]:
        """The terms by their columns' names, unless those could be taken for the weights."""
        clash = {"w", "b"} & set(self.features)
        names = [
            math(symbol) if clash or _is_symbol(name, symbol) else Word(name)
            for name, symbol in zip(self.features, self.symbols)
        ]
        return [math("#^#", names[n], p) if p > 1 else names[n] for n, p in self.powers]

    def meanings(self, target: str | None = None) -> Iterator[Text]:
        """What the symbols stand for, unless the columns already have these names."""
        words = "# is the scaled #" if self.is_scaled else "# is #"
        meanings = [
            say(words, math(symbol), name.removesuffix("′"))
            for name, symbol in zip(self.features, self.symbols)
            if not _is_symbol(name, symbol)
        ]
        if target and not _is_symbol(target, "y"):
            meanings.append(say("$y$ is #", target))
        if meanings:
            yield say("Here #.", listed(meanings))


def _is_symbol(name: str, symbol: str) -> bool:
    return name.lower() == re.sub("[_{}]", "", symbol)


class Model(NamedTuple):
    """With no intercept, `b` is None."""

    terms: Terms
    w: Floats
    b: float | None

    def __call__(self, points: Floats) -> Floats:
        return np.asarray(self.terms.values(points) @ self.w + (self.b or 0))

    def size(self, points: Floats) -> float:
        """How large the numbers are that it adds up at these points."""
        largest = self.terms.values(np.abs(points).max(axis=0, initial=0))
        return float(largest @ abs(self.w) + abs(self.b or 0))

    def rule(self, symbol: str) -> Formula:
        return chain(math(symbol), self.terms.rule(intercept=self.b is not None))

    def stated(self) -> Text:
        w = say("$w = #$", self.w)
        return w if self.b is None else say("# and $b = #$", w, self.b)

    def conclusion(self, symbol: str, space: Space, iterations: int) -> Text:
        """Its equation, which has more figures where the terms nearly cancel."""
        points = np.vstack([space.points[:MOST_DOTS], space.queries[:MOST_DOTS]])
        cancelling = self.size(points) / (np.abs(self(points)).max() or np.inf)
        figures, terms = 3 + int(np.log10(np.fmax(cancelling, 1))), self.terms.named()
        times = "·" if any(isinstance(term, Word) for term in terms) else ""
        equation = linear([*zip(self.w, terms), (self.b or 0, None)], figures, times)
        after = f"After {counted(iterations, 'iteration')}, " if iterations else ""
        scaled = " A prime marks a scaled value." if self.terms.is_scaled else ""
        return say(f"##, so ${symbol} = #$.#", after, self.stated(), equation, scaled)


def weighted_sum(
    sheet: Sheet, symbol: str, model: Model, points: Floats, row: Dim, **entry: Any
) -> Quantity:
    """w·x + b at each point."""
    term = model.terms.dim
    x, w = model.terms.at(points, row), Known("w", model.w, term)
    expr, mistakes = total(w * x, term), []
    if model.b is not None:
        b = Known("b", model.b)
        mistakes.append(Mistake("intercept left out", "That is w·x alone. Add b.", expr))
        if len(term) == 1:
            words = "That takes b for the slope and w for the intercept."
            mistakes.append(Mistake("w and b swapped", words, total(b * x + w, term)))
        expr += b
    value, rule = snap(model(points), model.size(points[:MOST_DOTS])), model.rule(symbol)
    return work(sheet, symbol, expr, value=value, rule=rule, mistakes=mistakes, stages=[0], **entry)


def show_queries(space: Space, sheet: Sheet) -> None:
    """In place of the data, where there is none."""

    def queries(view: View) -> Iterator[Text]:
        asked = Lazy(space.query, range(space.own_queries))
        yield say("Queries: #" if len(asked) > 1 else "Query: #", listed(asked, most=view.rows))

    with sheet.step("Data"):
        sheet.show(queries)


def at_queries(space: Space, symbol: str) -> dict[str, Any]:
    """For `work`: each query is named by its values, and a few have their arithmetic shown."""

    def name(row: int = 0) -> Formula:
        has_brackets = row < space.own_queries and space.asked.shape[1] > 1
        return math(f"{symbol}#" if has_brackets else f"{symbol}(#)", space.query(row))

    return {"name": name, "few": 6}


def predictions(view: View, space: Space, found: Floats) -> Iterator[Text]:
    words = "The prediction at # is #."
    return each_query(view, space, lambda n: say(words, space.query(n), found[n]))


def with_sums(view: View, row: Dim, lead: Sequence[Field], summed: dict[str, Floats]) -> Table:
    """A table whose last row has the sums of its last columns. Their heads are templates."""
    columns = (field(math(head), cells) for head, cells in summed.items())
    made = table(view, len(row), field("", row.axis.label), *lead, *columns)
    sums = [snap(cells.sum(), np.abs(cells).max()) for cells in summed.values()]
    name = "Sum of all" if made.left_out else "Sum"
    return made._replace(rows=[*made.rows, [name, *[""] * len(lead), *sums]])


def dots(x: Floats, y: Floats, **how: Any) -> Dots:
    """Of very many points, an even sample."""
    every = 1 + len(x) // MOST_DOTS
    return Dots(np.column_stack([x[::every], y[::every]]), **how)


def x_range(space: Space) -> Floats:
    """Points from the least value of the only feature to the greatest, the queries' included."""
    values = np.vstack([space.points, space.queries])
    return np.linspace(values.min(), values.max(), CURVE_POINTS)[:, None]
