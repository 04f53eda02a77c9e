"""Gradient descent on w and b. For both regressions, a row's gradient is its error times its x."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.given import Given
from tutor.problem.keys import DATA, Key, number, whole
from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Place, Refusal
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.blocks import Block, lines
from tutor.working.entries import Axis, Number, Numbers
from tutor.working.expressions import Dim, Expr, Known, total
from tutor.working.figures import Path, Plot
from tutor.working.formula import chain, given, math
from tutor.working.mistakes import Mistake
from tutor.working.numbers import carried
from tutor.working.prose import counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.ties import below
from tutor.working.view import View

from .model import Model, with_sums

MOST_UPDATES, MOST_CELLS = 200_000, 2_000_000_000
# Of more updates than this, in all or in an iteration, only the first are written down.
MOST_WRITTEN, FIRST_WRITTEN = 40, 3
CHECKPOINTS = 10
RATE = Key(
    "rate",
    number(above=0),
    "η, the size of a step. With it, w and b are found by gradient descent.",
    ("learning_rate", "eta", "η", "alpha", "α"),
    says="gradient descent with the learning rate $η$ = #",
)
ITERATIONS = Key(
    "iterations",
    whole(least=0),
    "Stop after this many passes through the rows. Default: 1.",
    ("epochs",),
    says="# iteration(s)",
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

    symbol   The letter of a row's output.
    outputs  Works them on the sheet, from the model, the points and their rows. They come last.
    squash   The same from w·x + b, for updates that are not written down.
    cost     From each row's w·x + b and y, what it adds to the cost J.
    """

    symbol: str
    outputs: Callable[[Sheet, Model, Floats, Dim], list[Quantity]]
    squash: Callable[[Floats], Floats]
    cost: Callable[[Floats, Floats], Floats]


class Descent(NamedTuple):
    """A gradient is `factor` times its rows' mean, or their sum. `place` is where `rate` is."""

    rate: float
    iterations: int
    batch: int | None
    place: Place
    factor: int = 1
    summed: bool = False
    ridge: float = 0.0
    b_is_penalised: bool = False


def read_descent(given: Given, start: Model, rows: int, runs: int = 1) -> Descent | None:
    """None if nothing is to be trained. `runs` is how many times the training is done."""
    iterations, batch = given.get(ITERATIONS, 1), given.get(BATCH)
    for key in (ITERATIONS, BATCH):
        if given.get(key) and RATE not in given and iterations:
            cause = f"`{key.name}` is for gradient descent, which needs a learning rate."
            raise given.unused(key, cause, f"Add a line like `rate: 0.1`, or remove `{key.name}`.")
    if RATE not in given or not iterations:
        return None
    if not rows:
        raise given.refusal(DATA, "there are no rows to train on.", "Add `data`, or remove `rate`.")
    most = min(
        MOST_UPDATES // -(-rows // (batch or rows)), MOST_CELLS // (rows * (len(start.w) + 9))
    )
    if iterations > most // runs:
        cause = (
            f"that is too much training: the limit here is {counted(most // runs, 'iteration')}."
        )
        raise given.refusal(ITERATIONS, cause, "Use fewer, or a larger `batch`.")
    return Descent(given.need(RATE), iterations, batch, given.place(RATE))


def descend(
    descent: Descent, link: Link, model: Model, space: Space, y: Floats, sheet: Sheet, line: int
) -> Model:
    """It takes three lines of the algorithm."""
    x, size = model.terms.at(space.points, Dim([])).array, min(descent.batch or len(y), len(y))
    batches = [slice(first, first + size) for first in range(0, len(y), size)]
    updates, history = descent.iterations * len(batches), {0: model}
    kept = set(np.linspace(0, descent.iterations, CHECKPOINTS + 1).round().tolist())
    quickly = partial(_updated, descent, link, len(y), sheet.carry)
    for n in range(1, descent.iterations + 1):
        is_late = n > 2 and (n - 1) * len(batches) >= MOST_WRITTEN
        skip = is_late or (n > 1 and sheet.skips(n, max(updates, len(y))))
        with sheet.step(f"Iteration {n}", f"iteration {n}", line=line, skip=skip):
            written = len(batches) if len(batches) <= MOST_WRITTEN else FIRST_WRITTEN
            written *= not sheet.skipping
            for m, rows in enumerate(batches[:written], 1):
                row = Dim(
                    Axis(space.data.take(range(len(y))[rows]).names), implied=len(y[rows]) == 1
                )
                names = row.axis.names
                title = say("Update # · #", str(m), listed(names, most=4))
                with sheet.step(title, f"update {m}", line=line) if batches[1:] else nullcontext():
                    batch = space.points[rows], Known("y", y[rows], row)
                    model = update(descent, link, model, *batch, len(y), sheet, n * m == 1, line)
            for rows in batches[written:]:
                model = quickly(model, x[rows], y[rows])
            sheet.show(_after_the_rest, len(batches) - written, model)
        if not np.abs(model.w).sum() + abs(model.b or 0) < LARGEST:
            cause = f"the steps overshoot: by iteration {n:,}, w is too large to work with."
            raise Refusal(cause, "Use a smaller `rate`, or `scale: zscore`.", descent.place)
        if n in kept:
            history[n] = model
        sheet.progress(n, descent.iterations)
    with sheet.step("The final weights", line=line + 2):
        rule = say("It is what the last update left.")
        axes = [model.terms.dim.axis]
        w = sheet.record(
            Numbers(answer="w", value=model.w, axes=axes, ask="the final w", rule=rule)
        )
        if model.b is not None:
            last = Number(answer="b", value=model.b, ask="the final b", rule=rule, marks=0.5)
            model = model._replace(b=sheet.record(last))
        cost_of = partial(cost, descent, link, space.points, y)
        sheet.show(_history, history, cost_of)
    risen = say("The cost has risen, so the steps overshoot. They need a smaller $η$.")
    sheet.conclude(lambda _: [risen] * bool(below(cost_of(history[0]), cost_of(model))))
    return model._replace(w=w)


def update(
    descent: Descent,
    link: Link,
    model: Model,
    points: Floats,
    y: Known,
    n: int,
    sheet: Sheet,
    first: bool,
    line: int,
) -> Model:
    """From one batch of the `n` rows. The `first` update shows the rules."""
    terms, (row,), rate = model.terms, y.dims, Known("η", descent.rate)
    outputs = link.outputs(sheet, model, points, row)
    x, error, size = (
        terms.at(points, row),
        outputs[-1] - y,
        Known("m" if descent.batch else "n", len(row)),
    )
    penalty: Expr = Known("λ", descent.ridge)
    penalty = penalty if len(row) == n else penalty * size / Known("n", n)

    def gradient(old: Known, term: Expr, is_penalised: bool, **entry: Any) -> Quantity:
        def scaled(expr: Expr, summed: bool = descent.summed) -> Expr:
            expr = expr + penalty * old if is_penalised else expr
            expr = expr if descent.factor == 1 else descent.factor * expr
            return expr if summed or row.implied else expr / size

        words = "That is the rows' {}. This cost takes their {}."
        words = words.format(*("mean", "sum")[:: 1 if descent.summed else -1])
        whole, symbol = total(term, row), f"∂J\\/∂{old.symbol}"
        mistakes = [Mistake("sum and mean confused", words, scaled(whole, not descent.summed))]
        if old.dims:
            words = "Multiply each row's error by its x before you add."
            mistakes.append(Mistake("x left out of the gradient", words, scaled(total(error, row))))
        expr = scaled(whole)
        entry |= {"key": f"gradient {old.symbol}", "ask": f"the gradient for {old.symbol}"}
        entry["rule"] = chain(math(symbol), (scaled(term) if row.implied else expr).written())
        # The table has the terms, so its sum is where the arithmetic starts.
        stages = [0 if row.implied else min(whole.height, expr.height - 1)]
        return work(sheet, symbol, expr, mistakes=mistakes, stages=stages, few=0, **entry)

    def stepped(old: Known, slope: Quantity, **entry: Any) -> Quantity:
        mistakes = [
            Mistake("step uphill", "That goes uphill. Subtract the step.", old + rate * slope),
            Mistake("learning rate left out", "Multiply the gradient by η.", old - slope),
        ]
        entry |= {"key": old.symbol, "ask": f"the new {old.symbol}", "stages": (0,)}
        entry["rule"] = math(f"{old.symbol} ← {old.symbol} − η·{slope.symbol}")
        expr, entry["rivals"] = old - rate * slope, old
        return work(sheet, old.symbol, expr, mistakes=mistakes, generic=False, few=0, **entry)

    def worked(view: View, found: list[Quantity], few: int = 4) -> Iterator[Block]:
        rules = [q.entry.rule for q in found if first and q.entry.rule]
        cells = [(q, q.cells(view)[: None if view.full else few]) for q in found]
        yield lines(*rules, *(q.why(*cell) for q, each in cells for cell in each))

    sheet.show(worked, outputs, 1)
    if len(row) > 1:
        sheet.show(_errors, model, link, points, y, outputs)
    old = [Known("w", model.w, terms.dim), *[Known("b", model.b or 0)] * (model.b is not None)]
    named = {"dims": [terms.dim], "name": lambda j: math(f"∂J\\/∂{terms.weight(j)}")}
    slopes = [gradient(old[0], error * x, descent.ridge > 0, **named)]
    slopes += [gradient(b, error, descent.b_is_penalised, marks=0.5) for b in old[1:]]
    sheet.show(worked, slopes)
    with sheet.step("The step", line=line + 1):
        predict = "What is w after this update?" * first
        w = stepped(old[0], slopes[0], name=lambda j: math(terms.weight(j)), predict=predict)
        new = [w, *(stepped(b, slope, marks=0.5) for b, slope in zip(old[1:], slopes[1:]))]
        sheet.show(worked, new)
    return Model(terms, w.array, float(new[1]) if new[1:] else None)


def _updated(
    descent: Descent, link: Link, n: int, carry: int | None, model: Model, x: Floats, y: Floats
) -> Model:
    """As `update`, with nothing written down."""

    def kept(values: Any) -> Any:
        return values if carry is None else carried(values, carry)

    terms, w, b = model
    error = kept(link.squash(kept(x @ w + (b or 0)))) - y
    scale, penalty = descent.factor / (1 if descent.summed else len(y)), descent.ridge * len(y) / n
    if b is not None:
        slope = scale * (error.sum() + penalty * b * descent.b_is_penalised)
        b = float(kept(b - descent.rate * kept(slope)))
    return Model(terms, kept(w - descent.rate * kept(scale * (error @ x + penalty * w))), b)


def cost(descent: Descent, link: Link, points: Floats, y: Floats, model: Model) -> float:
    squares = model.w @ model.w + (model.b or 0) ** 2 * descent.b_is_penalised
    whole = link.cost(model(points), y).sum() + descent.ridge * squares / 2
    return float(descent.factor * whole / (1 if descent.summed else len(y)))


def start(view: View, descent: Descent, model: Model, rows: int) -> Iterator[Block]:
    size = min(descent.batch or rows, rows)
    words = "Start from #, with the learning rate $η = #$."
    if size < rows:
        words += f" Each update uses {'one row' if size == 1 else f'$m = {size}$ rows'}, in order."
        words += " An iteration is one pass through them all."
    yield say(words, model.stated(), given(descent.rate))


def _errors(
    view: View, model: Model, link: Link, points: Floats, y: Known, outputs: list[Quantity]
) -> Iterator[Block]:
    terms, head, error = model.terms, f"{link.symbol} − y", (outputs[-1] - y).value
    lead = [*terms.fields(points), field(math("y"), y.array)]
    lead += [column for output in outputs for column in output.fields()]
    columns = zip(terms.symbols[:4], terms.at(points, y.dims[0]).array.T)
    summed = [(head, error), *((f"({head}){symbol}", error * x) for symbol, x in columns)]
    yield with_sums(view, y.dims[0], lead, summed)


def _after_the_rest(view: View, left_out: int, model: Model) -> Iterator[Block]:
    if left_out:
        yield say(
            "After #, made the same way, #.", counted(left_out, "more update"), model.stated()
        )


def _history(
    view: View, history: dict[int, Model], cost: Callable[[Model], float]
) -> Iterator[Block]:
    models, costs = list(history.values()), np.array(list(map(cost, history.values())))
    terms, weights = models[0].terms, np.array([model.w for model in models])
    fields = [field("Iteration", list(history))]
    fields += [field(math(terms.weight(n)), w) for n, w in enumerate(weights.T[: view.rows])]
    fields += [field(math("b"), [model.b for model in models])] * (models[0].b is not None)
    yield table(view, len(costs), *fields, field(math("J"), costs), shown=range(len(costs)))
    if len(costs) > 3:
        yield Plot("The cost", ("iteration", "J"), [Path(np.c_[list(history), costs])], False)
