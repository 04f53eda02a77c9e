"""One epoch: each row's net input, its output and the new weights, and the table of them."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import hypot
from operator import mul
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tutor.toolkit.space import Space
from tutor.toolkit.weights import written_updates
from tutor.working.blocks import Block, lines
from tutor.working.expressions import Dim, Expr, Known, total
from tutor.working.formula import Formula, chain, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import carried
from tutor.working.prose import counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import FIRST_ROWS, HAND_SIZE, View

from . import rules
from .problem import Perceptron
from .rules import FACTORS, NOISE, Vector, factor_of, moved, net_input, output

# A row's inputs, and its target.
Example: TypeAlias = tuple[Vector, float]
FIRST_WORKED = 4


class Visit(NamedTuple):
    """A row's turn. Hebb's rule has no `net`, and only a rule that corrects has an output `o`.

    `factor` is 0 where the weights stay. `new` has them, and any bias, as the sheet has them.
    """

    t: float
    net: Quantity | None
    o: Quantity | None
    factor: float
    before: Vector
    new: Sequence[Quantity] = ()

    @property
    def after(self) -> Vector:
        w, *b = self.new
        return [*w.array.tolist(), float(b[0]) if b else 0.0]


def epoch(
    problem: Perceptron, rows: Sequence[Example], w: Vector, number: int, sheet: Sheet
) -> tuple[Vector, int]:
    """The weights after these rows, and how many of the rows made an update."""
    written = rows[: written_updates(len(rows), sheet, FIRST_ROWS)]
    visits = _written_rows(problem, written, w, number, sheet)
    w = visits[-1].after if visits else w
    w, updates = _unwritten_rows(problem, rows[len(visits) :], w, sheet.carry)
    with sheet.step("The table", line=3):
        sheet.show(_table, problem, visits, w)
        if problem.corrects and not problem.at_threshold:
            tied = [n for n, v in enumerate(visits) if v.net and float(v.net) == problem.threshold]
            sheet.announce(rules.threshold_tie([*map(problem.space.label, tied)]))
        if problem.rule == "delta" and len(visits) == len(rows):
            squared_error(problem.space, visits, sheet)
    return w, updates + sum(each.factor != 0 for each in visits)


def _unwritten_rows(
    problem: Perceptron, rows: Sequence[Example], w: Vector, carry: int | None
) -> tuple[Vector, int]:
    """There may be millions, so they make no entries."""
    rule, threshold, updates = problem.rule, problem.threshold, 0
    needs_mistake = problem.corrects and carry is None
    for x, t in rows:
        if needs_mistake:
            # Most rows are right by far more than any noise, and that is quick to see.
            gap = sum(map(mul, w, x)) - threshold
            if (gap if t == 1 else -gap) > NOISE * hypot(*w) * hypot(*x):
                continue
        net = net_input(w, x, threshold)
        net = net if carry is None else float(carried(net, carry))
        if factor := factor_of(rule, t, net, output(problem, net, t)):
            w, updates = moved(w, x, problem.rate * factor), updates + 1
            w = w if carry is None else carried(np.array(w), carry).tolist()
    return w, updates


def _written_rows(
    problem: Perceptron, rows: Sequence[Example], start: Vector, number: int, sheet: Sheet
) -> list[Visit]:
    """The very first rows are shown worked, and so is each epoch's first update."""
    visits: list[Visit] = []
    for row, (x, t) in enumerate(rows):
        title = say("#, $t = #$", problem.space.labelled(row), t)
        with sheet.step(title, problem.space.rows.names[row], line=2):
            visit = respond(problem, x, t, visits[-1].after if visits else start, start, sheet)
            is_first_update = bool(visit.factor) and not any(each.factor for each in visits)
            question = "What is w after this row?" if is_first_update and number <= 2 else ""
            visits.append(learn(problem, visit, x, question, sheet))
            sheet.show(_worked, visits[-1], is_first_update or (number == 1 and row < FIRST_WORKED))
    return visits


def respond(
    problem: Perceptron, x: Vector, t: float, w: Vector, start: Vector, sheet: Sheet
) -> Visit:
    """The net input and the output. `start` has the weights that the epoch began with."""
    net = o = None
    if problem.rule != "hebb":
        inputs = Known("x", x[:-1], Dim(problem.space.features))
        words = "That uses the weights from the start of the epoch. Each row uses the latest."
        old = Mistake("old weights used", words, _weighted(problem, inputs, start))
        value = np.array(net_input(w, x, problem.threshold))
        net = work_net(problem, inputs, w, sheet, old, ask="the net input", value=value)
    if net and problem.corrects:
        o = _work_output(problem, float(net), t, sheet)
    return Visit(t, net, o, factor_of(problem.rule, t, float(net or 0), float(o or 0)), w)


def _weighted(problem: Perceptron, x: Known, w: Vector) -> Expr:
    products = total(Known("w", w[:-1], x.dims[-1]) * x, x.dims[-1])
    return products + Known("b", w[-1]) if problem.has_bias else products


def work_net(
    problem: Perceptron, x: Known, w: Vector, sheet: Sheet, *mistakes: Mistake, **entry: Any
) -> Quantity:
    expr = _weighted(problem, x, w)
    if problem.has_bias:
        words = "That is the weighted sum alone. Add b."
        mistakes = Mistake("bias left out", words, expr.args[0]), *mistakes
    entry |= {"mistakes": mistakes, "rivals": problem.threshold}
    return work(sheet, "net", expr, stages=(0,), marks=0.5, few=0, **entry)


def _work_output(problem: Perceptron, net: float, t: float, sheet: Sheet) -> Quantity:
    o = output(problem, net, t)
    words = "That compares the net input with 0. Compare it with the threshold."
    at_0 = Known("", output(problem._replace(threshold=0), net, t))
    is_tie = net == problem.threshold and not problem.at_threshold
    return work(
        sheet,
        "o",
        Known("", o),
        key="output",
        ask="the output",
        rule=rules.firing_rule(problem),
        why=lambda: say("#, so $o = #$.", rules.compared(problem, net), o),
        mistakes=[Mistake("threshold left out", words, at_0)] if problem.threshold else [],
        allows=lambda other: is_tie and other in (0, problem.low),
        exact=True,
        marks=0.1,
        few=0,
    )


def learn(problem: Perceptron, visit: Visit, x: Vector, question: str, sheet: Sheet) -> Visit:
    """The same visit, with its new weights and bias."""
    feature, (*w, b) = Dim(problem.space.features), visit.before
    *new_w, new_b = moved(visit.before, x, problem.rate * visit.factor)
    update = partial(_work_update, problem, visit, sheet)
    inputs, ask = Known("x", x[:-1], feature), "the weights after this row"
    new = [update(Known("w", w, feature), inputs, new_w, ask=ask, marks=0.5, predict=question)]
    if problem.has_bias:
        new.append(update(Known("b", b), None, new_b, ask="the bias after this row", marks=0.15))
    return visit._replace(new=new)


def _work_update(
    problem: Perceptron,
    visit: Visit,
    sheet: Sheet,
    old: Known,
    x: Known | None,
    value: Vector | float,
    **entry: Any,
) -> Quantity:
    """The new weights, or with no `x` the new bias."""
    rate, t = Known("η", problem.rate), Known("t", visit.t)
    subtracted = {"perceptron": visit.o, "delta": visit.net}.get(problem.rule)
    factor = t - subtracted if subtracted else t
    stays = problem.rule == "mistake" and not visit.factor

    def plus(step: Expr) -> Expr:
        return old if stays else old + step * (x or 1)

    def mistakes() -> Iterator[Mistake]:
        words = "That moves away from the target. The change is added."
        yield Mistake("change subtracted", words, plus(-rate * factor))
        yield Mistake("learning rate left out", "Multiply the change by η.", plus(factor))
        if x:
            words = "Multiply each weight's change by its own input."
            yield Mistake("input left out", words, old if stays else old + rate * factor)
        else:
            yield Mistake("bias not updated", "The bias learns too: its input is 1.", old)
        if visit.net and problem.rule == "delta":
            words = "That uses the output. The delta rule uses the net input itself: t − net."
            o = output(problem, float(visit.net), visit.t)
            yield Mistake("output for net input", words, plus(rate * (t - o)))
        if problem.rule == "mistake":
            words = "That row's output is right, so nothing changes."
            yield Mistake("updated when right", words, old + rate * t * (x or 1))

    def why(*_: int) -> Formula:
        """With whole vectors, as a textbook has it."""
        step = (rate * factor).written({})
        change = math("#·#", step, x.array) if x else step
        start = old.array if stays else math("# + #", old.array, change)
        return chain(math(new.symbol), start, result(new.array))

    new = work(
        sheet,
        f"{old.symbol}′",
        plus(rate * factor),
        key=old.symbol,
        rule=rules.learning_rule(problem, old.symbol),
        mistakes=mistakes,
        generic=False,
        value=np.array(value),
        why=why,
        few=0,
        **entry,
    )
    return new


def squared_error(space: Space, visits: list[Visit], sheet: Sheet) -> None:
    row = Dim(space.rows)
    errors = Known("(t − net)", [each.factor for each in visits], row)
    entry: dict[str, Any] = {"key": "error", "ask": "the epoch's total squared error"}
    work(sheet, "E", total(errors**2, row), stages=(0,), marks=0, if_asked=1, least=0, **entry)


def _worked(view: View, visit: Visit, wanted: bool) -> Iterator[Block]:
    if not (wanted or view.full):
        return
    steps = [visit.net.why()] if visit.net else []
    if visit.o:
        verdict = "That is wrong, so update." if visit.factor else "That is right: no change."
        steps.append(say("# #", visit.o.why(), verdict))
    if visit.factor or not visit.o:
        steps += [each.why() for each in visit.new]
    yield lines(*steps)


def _table(view: View, problem: Perceptron, visits: list[Visit], w: Vector) -> Iterator[Block]:
    yield table(view, len(visits), *_fields(problem, visits), shown=range(len(visits)))
    if rest := len(problem.space.points) - len(visits):
        words = "After #, worked the same way, #."
        yield say(words, counted(rest, "more row"), rules.w_and_b(problem, w))


def _fields(problem: Perceptron, visits: list[Visit]) -> Iterator[Field]:
    t, net, o, factor, before, _ = zip(*visits)
    yield from (field("Row", problem.space.labelled), field(math("t"), t))
    if problem.rule != "hebb":
        yield field(math("net"), lambda row: result(float(net[row]), [problem.threshold]))
    if problem.corrects:
        yield field(math("o"), lambda row: float(o[row]))
    if problem.rule in ("perceptron", "delta"):
        yield field(math(FACTORS[problem.rule].strip("()")), factor)
    features, after = len(problem.space.data.features), np.array([each.after for each in visits])
    symbols = {n: math("w_#", str(n + 1)) for n in range(min(features, HAND_SIZE))}
    if problem.has_bias:
        symbols[-1] = math("b")
    # With more, or with the delta rule's decimals, the table would not fit on a page.
    if features <= 2 and problem.rule != "delta":
        changes = after - np.array(before)
        yield from (field(math("Δ#", symbols[n]), changes[:, n], over="Change") for n in symbols)
    yield from (field(symbols[n], after[:, n], over="New weights") for n in symbols)
