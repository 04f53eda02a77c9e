"""Gradient descent on w and b. For both regressions, a row's gradient is its error times its x."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, whole
from tutor.problem.refusal import Place
from tutor.toolkit.space import Space
from tutor.toolkit.weights import (
    MOST_WRITTEN,
    check_weights,
    final_b,
    final_w,
    rate_key,
    written_updates,
)
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.expressions import Dim, Expr, Known, total
from tutor.working.figures import Path, Plot
from tutor.working.formula import chain, given, math
from tutor.working.mistakes import Mistake
from tutor.working.numbers import carried
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below
from tutor.working.view import View

from .model import FEW_TERMS, Model, with_sums

MOST_UPDATES, MOST_CELLS = 200_000, 2_000_000_000
# Beside its terms, a row takes about as long as this many more would.
ROW_OVERHEAD = 9
CHECKPOINTS = 10
RATE = rate_key(
    "η, the size of a step. With it, w and b are found by gradient descent.",
    *("η", "alpha", "α"),
    says="gradient descent with the learning rate $η$ = #",
)
ITERATIONS = Key(
    "iterations",
    whole(least=0),
    "Stop after this many passes through the rows. Default: 1.",
    ("epochs",),
    says="# iteration(s)",
    role="limit",
)
BATCH = Key(
    "batch",
    whole(least=1),
    "How many rows each update uses: 1 for stochastic descent. Default: all.",
    ("batch_size",),
    says="Update after every # row(s), taken in order.",
)


class Link(NamedTuple):
    """What differs between the regressions.

    outputs     Works the rows' outputs on the sheet, from the model, the points and their rows.
                It gives back what it has worked, with the outputs last.
    activation  The output from w·x + b, for updates that are not written down.
    loss        From each row's w·x + b and y, what it adds to the cost J.
    """

    outputs: Callable[[Sheet, Model, Floats, Dim], list[Quantity]]
    activation: Callable[[Floats], Floats]
    loss: Callable[[Floats, Floats], Floats]


class Descent(NamedTuple):
    """A gradient is `factor` times its rows' mean, or their sum. `place` is where `rate` is."""

    rate: float
    iterations: int
    batch: int
    place: Place
    factor: int = 1
    summed: bool = False
    ridge: float = 0.0
    b_is_penalised: bool = False

    def scaled(self, added: Any, penalty: Any, size: Any) -> Any:
        """The cost or a gradient, from the sum over `size` rows: as an expression, or a number."""
        added = added if penalty is None else added + penalty
        added = added if self.factor == 1 else self.factor * added
        return added if self.summed else added / size


def read_descent(given: Given, start: Model, rows: int, runs: int = 1) -> Descent | None:
    """None if nothing is to be trained. `runs` is how many times the training is done."""
    iterations, batch = given.get(ITERATIONS, 1), given.get(BATCH, rows)
    if not iterations:
        return None
    if RATE not in given:
        for key in (ITERATIONS, BATCH):
            if key in given:
                cause = f"`{key.name}` is for gradient descent, which needs a learning rate."
                fix = f"Add a line like `rate: 0.1`, or remove `{key.name}`."
                raise given.unused(key, cause, fix)
        return None
    if not rows:
        raise given.refusal(DATA, "there are no rows to train on.", "Add `data`, or remove `rate`.")
    updates, cells = ceil(rows / batch), rows * (start.terms.count + ROW_OVERHEAD)
    most = min(MOST_UPDATES // updates, MOST_CELLS // cells) // runs
    if iterations > most:
        cause = f"that is too much training: the limit here is {counted(most, 'iteration')}."
        raise given.refusal(ITERATIONS, cause, "Use fewer, or a larger `batch`.")
    return Descent(given.need(RATE), iterations, batch, given.place(RATE))


class Training:
    """A descent on the rows of a space, whose targets are `y`: lines 1 to 3 of the algorithm."""

    def __init__(self, descent: Descent, link: Link, space: Space, y: Floats, sheet: Sheet) -> None:
        self.descent, self.link, self.space, self.y, self.sheet = descent, link, space, y, sheet
        self.batches = [slice(n, n + descent.batch) for n in range(0, len(y), descent.batch)]

    def run(self, model: Model) -> Model:
        descent, sheet, history = self.descent, self.sheet, {0: model}
        checkpoints = set(np.linspace(0, descent.iterations, CHECKPOINTS + 1).round().tolist())
        x = model.terms.values(self.space.points)
        for n in range(1, descent.iterations + 1):
            with sheet.step(f"Iteration {n}", f"iteration {n}", line=1, skip=self.skips(n)):
                model = self.iteration(model, x, is_first=n == 1)
            fix = "Use a smaller `rate`, or `scale: zscore`."
            check_weights([*model.w.tolist(), model.b or 0], f"iteration {n:,}", fix, descent.place)
            if n in checkpoints:
                history[n] = model
            sheet.progress(n, descent.iterations)
        with sheet.step("The final weights", line=3):
            w = final_w(sheet, model.w, model.terms.dim.axis)
            b = None if model.b is None else final_b(sheet, model.b)
            sheet.show(_history, history, self.cost)
        sheet.conclude(_overshoot, history[0], model, self.cost)
        return Model(model.terms, w, b)

    def skips(self, iteration: int) -> bool:
        if iteration > 2 and (iteration - 1) * len(self.batches) >= MOST_WRITTEN:
            return True
        updates = self.descent.iterations * len(self.batches)
        return iteration > 1 and self.sheet.skips(iteration, max(updates, len(self.y)))

    def iteration(self, model: Model, x: Floats, is_first: bool) -> Model:
        sheet, count = self.sheet, len(self.batches)
        written = written_updates(count, sheet)
        for m, rows in enumerate(self.batches[:written], 1):
            names = self.space.data.names[rows]
            title = say("Update # · #", str(m), listed(names, most=4))
            with sheet.step(title, f"update {m}", line=1) if count > 1 else nullcontext():
                model = self.update(model, rows, is_first and m == 1)
        for rows in self.batches[written:]:
            model = self.unwritten_update(model, x[rows], self.y[rows])
        if written < count:
            sheet.show(_after_the_rest, count - written, model)
        return model

    def update(self, model: Model, rows: slice, is_first: bool) -> Model:
        """From one batch. The first update shows the rules."""
        sheet, terms, points = self.sheet, model.terms, self.space.points[rows]
        row = Dim(self.space.data.names[rows], implied=len(points) == 1)
        x, y = terms.at(points, row), Known("y", self.y[rows], row)
        outputs = self.link.outputs(sheet, model, points, row)
        error = outputs[-1] - y
        sheet.show(_worked, outputs, is_first, few=1)
        if len(row) > 1:
            sheet.show(_errors, model, points, y, outputs)

        w, b = Known("w", model.w, terms.dim), Known("b", model.b or 0)
        dw = self.gradient(w, error, x, name=lambda j: math(f"∂J\\/∂{terms.weight(j)}"))
        db = None if model.b is None else self.gradient(b, error, None, marks=0.5)
        sheet.show(_worked, [dw, db], is_first)
        with sheet.step("The step", line=2):
            predict = "What is w after this update?" if is_first else ""
            new_w = self.step(w, dw, name=lambda j: math(terms.weight(j)), predict=predict)
            new_b = None if db is None else self.step(b, db, marks=0.5)
            sheet.show(_worked, [new_w, new_b], is_first)
        return Model(terms, new_w.array, None if new_b is None else float(new_b))

    def gradient(self, old: Known, error: Expr, x: Known | None, **entry: Any) -> Quantity:
        """For w, from the rows' errors and their x. For b, from the errors alone."""
        descent, (row,), n = self.descent, error.dims, Known("n", len(self.y))
        is_whole = len(row) == len(self.y)
        size, ridge = n if is_whole else Known("m", len(row)), Known("λ", descent.ridge)
        penalty = ridge if is_whole else ridge * size / n
        is_penalised = descent.b_is_penalised if x is None else descent.ridge > 0

        def scaled(added: Expr, summed: bool = descent.summed) -> Any:
            way = descent._replace(summed=summed or row.implied)
            return way.scaled(added, penalty * old if is_penalised else None, size)

        term = error if x is None else error * x
        added, symbol = total(term, row), f"∂J\\/∂{old.symbol}"
        expr = scaled(added)
        wrong, right = ("mean", "sum") if descent.summed else ("sum", "mean")
        words = f"That is the rows' {wrong}. This cost takes their {right}."
        mistakes = [Mistake("sum and mean confused", words, scaled(added, not descent.summed))]
        if x is not None:
            words = "Multiply each row's error by its x before you add."
            mistakes.append(Mistake("x left out of the gradient", words, scaled(total(error, row))))
        return work(
            self.sheet,
            symbol,
            expr,
            key=f"gradient {old.symbol}",
            ask=f"the gradient for {old.symbol}",
            rule=chain(math(symbol), (scaled(term) if row.implied else expr).written()),
            mistakes=mistakes,
            # The table has the terms, so its sum is where the arithmetic starts.
            stages=[0 if row.implied else min(added.height, expr.height - 1)],
            few=0,
            **entry,
        )

    def step(self, old: Known, gradient: Quantity, **entry: Any) -> Quantity:
        rate, letter = Known("η", self.descent.rate), old.symbol
        uphill = "That goes uphill. Subtract the step."
        return work(
            self.sheet,
            letter,
            old - rate * gradient,
            ask=f"the new {letter}",
            rule=math(f"{letter} ← {letter} − η·{gradient.symbol}"),
            mistakes=[
                Mistake("step uphill", uphill, old + rate * gradient),
                Mistake("learning rate left out", "Multiply the gradient by η.", old - gradient),
            ],
            generic=False,
            rivals=old,
            stages=[0],
            few=0,
            **entry,
        )

    def unwritten_update(self, model: Model, x: Floats, y: Floats) -> Model:
        """The same as `update`, rounding and all, but quick enough for a long descent."""
        descent, carry, (terms, w, b) = self.descent, self.sheet.carry, model
        error = carried(self.link.activation(carried(x @ w + (b or 0), carry)), carry) - y
        penalty = descent.ridge * len(y) / len(self.y)
        dw = carried(descent.scaled(error @ x, penalty * w if penalty else None, len(y)), carry)
        if b is not None:
            of_b = penalty * b * descent.b_is_penalised
            db = float(carried(descent.scaled(error.sum(), of_b, len(y)), carry))
            b = float(carried(b - descent.rate * db, carry))
        return Model(terms, carried(w - descent.rate * dw, carry), b)

    def cost(self, model: Model) -> float:
        descent, losses = self.descent, self.link.loss(model(self.space.points), self.y)
        squares = model.w @ model.w + (model.b or 0) ** 2 * descent.b_is_penalised
        return float(descent.scaled(losses.sum(), descent.ridge * squares / 2, len(losses)))


def starting_point(descent: Descent, model: Model, rows: int) -> Text:
    words = "Start from #, with the learning rate $η = #$."
    if descent.batch < rows:
        size = "one row" if descent.batch == 1 else f"$m = {descent.batch}$ rows"
        words += f" Each update uses {size}, in order. An iteration is one pass through them all."
    return say(words, model.stated(), given(descent.rate))


def _worked(
    view: View, found: Sequence[Quantity | None], with_rules: bool, few: int = FEW_TERMS
) -> Iterator[Block]:
    """The rules first, and then a few cells of each."""
    quantities = [each for each in found if each is not None]
    rows = [each.entry.rule for each in quantities if with_rules and each.entry.rule]
    for each in quantities:
        cells = each.cells(view)
        rows += [each.why(*cell) for cell in (cells if view.full else cells[:few])]
    yield lines(*rows)


def _errors(
    view: View, model: Model, points: Floats, y: Known, outputs: list[Quantity]
) -> Iterator[Block]:
    terms, head, error = model.terms, f"{outputs[-1].symbol} − y", (outputs[-1] - y).value
    lead = [*terms.fields(points), field(math("y"), y.array)]
    lead += [column for output in outputs for column in output.fields()]
    columns = zip(terms.symbols[:FEW_TERMS], terms.values(points).T)
    products = {f"({head}){symbol}": error * x for symbol, x in columns}
    yield with_sums(view, y.dims[0], lead, {head: error, **products})


def _after_the_rest(view: View, left_out: int, model: Model) -> Iterator[Block]:
    yield say("After #, made the same way, #.", counted(left_out, "more update"), model.stated())


def _history(
    view: View, history: dict[int, Model], cost: Callable[[Model], float]
) -> Iterator[Block]:
    iterations, models = list(history), list(history.values())
    costs, weights = list(map(cost, models)), np.array([model.w for model in models])
    fields = [field("Iteration", iterations)]
    fields += [
        field(math(models[0].terms.weight(n)), w) for n, w in enumerate(weights.T[: view.rows])
    ]
    if models[0].b is not None:
        fields.append(field(math("b"), [model.b for model in models]))
    yield table(view, len(costs), *fields, field(math("J"), costs), shown=range(len(costs)))
    if len(costs) > 3:
        yield Plot("The cost", ("iteration", "J"), [Path(np.c_[iterations, costs])], to_scale=False)


def _overshoot(
    view: View, first: Model, last: Model, cost: Callable[[Model], float]
) -> Iterator[Text]:
    if below(cost(first), cost(last)):
        yield say("The cost has risen, so the steps overshoot. They need a smaller $η$.")
