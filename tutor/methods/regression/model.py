"""What the regressions share: a weight for each term and an intercept, read, used and written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.data import Data, numbered
from tutor.problem.given import Given
from tutor.problem.keys import DATA, POSITIVE, QUERY, ROWS, TARGET, Key, number, numbers
from tutor.toolkit.keys import SCALE, read_space, without_rows
from tutor.toolkit.plots import MOST_DOTS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Table
from tutor.working.entries import Axis
from tutor.working.expressions import Dim, Expr, Known, total
from tutor.working.figures import Dots
from tutor.working.formula import Formula, Word, chain, linear, math
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.ties import snap
from tutor.working.view import View

MOST_WEIGHTS = 100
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


class Terms:
    """The features, then their squares, and so on. The working calls them x₁, x₂, x₁², x₂²."""

    def __init__(self, space: Space, degree: int = 1) -> None:
        prime = "′" * (space.scale != "none")
        self.features, self.degree = [name + prime for name in space.data.features], degree
        # Each is a feature and its power.
        self.parts = [(n, p) for p in range(1, degree + 1) for n in range(len(self.features))]

    @cached_property
    def dim(self) -> Dim:
        names = [self.features[n] + f"^{power}" * (power > 1) for n, power in self.parts]
        return Dim(Axis(names, listed=True))

    def at(self, points: Floats, row: Dim) -> Known:
        if self.degree > 1:
            points = np.hstack([points**power for power in range(1, self.degree + 1)])
        return Known("x", points, row, self.dim)

    def symbol(self, feature: int, power: int = 1) -> str:
        """As a `math` template."""
        index = f"_{{{feature + 1}}}" * (len(self.features) > 1)
        return f"x{index}" + f"^{{{power}}}" * (power > 1)

    @property
    def symbols(self) -> list[str]:
        return [self.symbol(*part) for part in self.parts]

    def weight(self, term: int) -> str:
        return f"w_{{{term + 1}}}" if self.parts[1:] else "w"

    def rule(self, intercept: bool) -> Formula:
        """w₁x₁ + w₂x₂ + b"""
        parts = [f"{self.weight(n)}{{{symbol}}}" for n, symbol in enumerate(self.symbols)]
        return math(" + ".join([*(["w·x"] if parts[4:] else parts), *["b"] * intercept]))

    def fields(self, points: Floats) -> list[Field]:
        """The rows' names apart, a table starts with these. Many features would only crowd it."""
        columns = list(enumerate(points.T)) if len(self.features) <= 3 else []
        return [field(math(self.symbol(n)), column) for n, column in columns]

    def name(self, feature: int) -> Formula:
        """The column's own name, unless that is its symbol or could be taken for a weight."""
        name, symbol = self.features[feature], self.symbol(feature)
        is_symbol = name.lower() == re.sub("[_{}]", "", symbol)
        return math(symbol) if is_symbol or {"w", "b"} & set(self.features) else Word(name)

    def meanings(self, target: str | None = None) -> Iterator[Text]:
        """Unless the columns already have these names."""
        pairs = [(self.symbol(n), name) for n, name in enumerate(self.features)]
        unlike = [
            say("# is the scaled #" if "′" in name else "# is #", math(symbol), name.rstrip("′"))
            for symbol, name in [*pairs, ("y", target or "y")]
            if name.lower() != re.sub("[_{}]", "", symbol)
        ]
        if unlike:
            yield say("Here #.", listed(unlike))


class Model(NamedTuple):
    """With no intercept, `b` is None."""

    terms: Terms
    w: Floats
    b: float | None

    def __call__(self, points: Floats) -> Floats:
        return np.asarray(self.terms.at(points, Dim([])).array @ self.w + (self.b or 0))

    def size(self, points: Floats) -> float:
        """How large the numbers are that it adds up at these points."""
        largest = np.maximum(points.max(axis=0, initial=0), -points.min(axis=0, initial=0))
        return float(self._replace(w=abs(self.w), b=abs(self.b or 0))(largest[None])[0])

    def concluded(self, symbol: str, space: Space, iterations: int) -> Text:
        """Its equation, which has more figures where the terms nearly cancel."""
        names = list(map(self.terms.name, range(len(self.terms.features))))
        terms = [math("#^#", names[n], p) if p > 1 else names[n] for n, p in self.terms.parts]
        points = np.vstack([space.points[:MOST_DOTS], space.queries[:MOST_DOTS]])
        lost = np.log10(np.fmax(self.size(points) / (np.abs(self(points)).max() or np.inf), 1))
        times = "·" * any(isinstance(name, Word) for name in names)
        written = linear([*zip(self.w, terms), (self.b or 0, None)], 3 + int(lost), times)
        after = f"After {counted(iterations, 'iteration')}, " * bool(iterations)
        scaled = " A prime marks a scaled value." * (space.scale != "none")
        return say(f"##, so ${symbol} = #$.#", after, self.stated(), written, scaled)

    def stated(self) -> Text:
        w = say("$w = #$", self.w)
        return w if self.b is None else say("# and $b = #$", w, self.b)


def show_queries(space: Space, sheet: Sheet) -> Space:
    """In place of the data, where there is none."""

    def queries(view: View) -> Iterator[Text]:
        asked = [space.query(n) for n in view.sample(space.own_queries)]
        yield say("Queries: #" if asked[1:] else "Query: #", listed(asked, most=view.rows))

    with sheet.step("Data"):
        sheet.show(queries)
    return space


def read_rows(given: Given, target: str, degree: int = 1) -> Space:
    """With `w` and `query` there need be no data. The space then has no rows."""
    if DATA in given or POSITIVE in given or W not in given:
        space = read_space(given, queries=True, target=target)
        if len(space.data) == 2 and ROWS not in given and _is_x_above_y(space.data):
            turned = Given(given.source.with_keys({ROWS.name: "features"}), given.known.values())
            space = read_space(turned, queries=True, target=target)
        if (count := len(space.data.features)) > MOST_WEIGHTS:
            cause = f"there are {count:,} features, and the limit is {MOST_WEIGHTS}."
            raise given.refusal(DATA, cause, "Choose some with `features`.")
        data = space.data
        y = next((name for name in data.features if name.lower() == "y"), "")
        if y and TARGET not in given and re.fullmatch(r"(?i)x_?\d*", last := data.target or ""):
            cause = f"the last column is usually predicted, but that is {last} and not {y}."
            raise either(
                cause, "target", {n: f"{n} is predicted" for n in (y, last)}, given.place(DATA)
            )
        if not data.headed and TARGET not in given:
            features = data.features if count > 1 else ["x"]
            data = replace(
                data, features=features, target="y" if data.target == "value" else data.target
            )
        return space._replace(data=data, rows=Axis(data.names))
    if QUERY not in given:
        raise given.refusal(W, "there is nothing to use `w` on.", "Add `query` or `data`.")
    if given.get(SCALE, "none") != "none":
        raise given.refusal(SCALE, "there is no data to scale by.", "Add `data`, or remove it.")
    count = len(given.need(W)) // degree
    return without_rows(given, list(numbered("x", count) if count > 1 else "x"))


def _is_x_above_y(data: Data) -> bool:
    return [name.lower() for name in data.names] == ["x", "y"]


def read_model(given: Given, terms: Terms, intercept: bool = True) -> Model:
    w, count = given.get(W, [0.0]), len(terms.parts)
    if len(w) != count and w != [0]:
        each = "term" if terms.degree > 1 else "feature"
        cause = f"`w` has {counted(len(w), 'weight')} for {counted(count, each)}."
        raise given.refusal(W, cause, f"Give one for each {each}, and the intercept as `b`.")
    if not intercept and given.get(B, 0.0) != 0:
        raise given.refusal(B, "`b` is given, but `intercept` is false.", "Remove one of them.")
    return Model(terms, np.zeros(count) + w, given.get(B, 0.0) if intercept else None)


def weighted_sum(
    sheet: Sheet, symbol: str, model: Model, points: Floats, row: Dim, **entry: Any
) -> Quantity:
    """w·x + b at each point."""
    x, w = model.terms.at(points, row), Known("w", model.w, model.terms.dim)
    products, b = total(w * x, model.terms.dim), Known("b", model.b or 0)
    mistakes = [Mistake("intercept left out", "That is w·x alone. Add b.", products)]
    if len(model.w) == 1:
        words = "That takes b for the slope and w for the intercept."
        mistakes.append(Mistake("w and b swapped", words, total(b * x + w, model.terms.dim)))
    return work(
        sheet,
        symbol,
        products if model.b is None else products + b,
        value=snap(model(points), model.size(points[:MOST_DOTS])),
        rule=chain(math(symbol), model.terms.rule(model.b is not None)),
        mistakes=mistakes * (model.b is not None),
        stages=(0,),
        **entry,
    )


def at_queries(space: Space, symbol: str) -> dict[str, Any]:
    """For `work`: each query is named by its values, and a few have their arithmetic shown."""

    def name(row: int = 0) -> Formula:
        is_own = row < space.own_queries and space.asked.shape[1] > 1
        return math(symbol + ("#" if is_own else "(#)"), space.query(row))

    return {"name": name, "few": 6}


def with_sums(
    view: View, row: Dim, lead: Sequence[Field], summed: Sequence[tuple[str, Expr | Floats]]
) -> Table:
    """A table whose last row has the sums of its last columns. Their heads are templates."""
    columns = [(head, cells.value if isinstance(cells, Expr) else cells) for head, cells in summed]
    fields = [field("", row.axis.label), *lead, *(field(math(h), cells) for h, cells in columns)]
    made = table(view, len(row), *fields)
    sums = [snap(cells.sum(), np.abs(cells).max()) for _, cells in columns]
    name = "Sum of all" if made.left_out else "Sum"
    return made._replace(rows=[*made.rows, [name, *[""] * len(lead), *sums]])


def drawn(x: Floats, y: Floats, **how: Any) -> Dots:
    """Of very many points, an even sample."""
    every = 1 + len(x) // MOST_DOTS
    return Dots(np.column_stack([x[::every], y[::every]]), **how)


def across(space: Space, steps: int = 81) -> Floats:
    """Points from the least value of the only feature to the greatest, the queries' included."""
    values = np.vstack([space.points, space.queries])
    return np.linspace(values.min(), values.max(), steps)[:, None]
