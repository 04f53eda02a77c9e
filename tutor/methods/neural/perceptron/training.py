"""Training, row by row and epoch by epoch, until the run converges, repeats itself or ends."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import hypot
from operator import mul
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tutor.toolkit.linear_classifier import on_boundary
from tutor.toolkit.plots import by_class, query_dots
from tutor.toolkit.space import Space
from tutor.toolkit.weights import check_weights, final_b, final_w, written_updates
from tutor.working.blocks import Block, lines
from tutor.working.entries import YES_NO, Label, Number
from tutor.working.expressions import Dim, Expr, Known, total
from tutor.working.figures import Contour, Plot
from tutor.working.formula import Formula, chain, given, linear, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import carried
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import FIRST_ROWS, HAND_SIZE, View

from . import rules
from .problem import Perceptron
from .rules import FACTORS, NOISE, Vector, factor_of, moved, net_input, output

# After the first two epochs, no more rows than this are written down.
MOST_ROWS_WRITTEN = 400
MOST_NAMED = 8
FIRST_WORKED = 4
# A row's inputs, and its target.
Example: TypeAlias = tuple[Vector, float]


class Run(NamedTuple):
    """`repeats` is the epoch that began with the weights that the last one ended on, or 0."""

    w: Vector
    epochs: int
    converged: bool = False
    repeats: int = 0


def train(problem: Perceptron, sheet: Sheet) -> Vector:
    """The final weights."""
    inputs = rules.with_bias_input(problem, problem.space.points)
    run = run_epochs(problem, inputs, sheet)
    with sheet.step("The result", line=3):
        run = record_result(problem, run, sheet)
        sheet.show(_why_it_ends, problem, run, rounded=sheet.carry is not None)
        sheet.show(_checked, problem, inputs, run.w)
    sheet.conclude(_answer, problem, run)
    return run.w


def run_epochs(problem: Perceptron, inputs: list[Vector], sheet: Sheet) -> Run:
    targets = np.where(problem.space.data.labels == problem.positive, 1, problem.low).tolist()
    rows = list(zip(inputs, targets))
    w: Vector = problem.start
    began_with: dict[str, int] = {}
    for n in range(1, problem.epochs + 1):
        began_with[_key(w)], size = n, n * len(rows)
        skip = n > 2 and (size > MOST_ROWS_WRITTEN or sheet.skips(n, size // 2))
        with sheet.step(f"Epoch {n}", f"epoch {n}", line=2, skip=skip, open_ended=n):
            w, updates = epoch(problem, rows, w, n, sheet)
            sheet.outcome(say, counted(updates, "update") if updates else "no update")
        fix = "Use a smaller `rate`, or `scale` the data."
        check_weights(w, f"epoch {n}", fix, problem.place)
        if not updates:
            return Run(w, n, converged=True)
        if problem.corrects and (earlier := began_with.get(_key(w))):
            # Where the epochs are given, stop on the weights that the last of them would leave.
            period = n + 1 - earlier
            if not problem.epochs_given or (problem.epochs - n) % period == 0:
                return Run(w, n, repeats=earlier)
        sheet.progress(n, problem.epochs)
    return Run(w, problem.epochs)


def _key(w: Vector) -> str:
    """The same for weights that are equal on paper."""
    return " ".join(f"{weight + 0.0:.11g}" for weight in w)


def record_result(problem: Perceptron, run: Run, sheet: Sheet) -> Run:
    w = final_w(sheet, np.array(run.w[:-1]), problem.space.features, "weights", marks=0.5)
    b = final_b(sheet, run.w[-1], "bias") if problem.has_bias else run.w[-1]
    rule = say("It has converged after an epoch with no update, and that epoch counts.")
    marks = 0.25 if problem.corrects and not problem.epochs_given else 0
    both: dict[str, Any] = {"rule": rule, "marks": marks, "if_asked": 0.5, "sums_up": True}
    ask = "the number of epochs"
    sheet.record(Number(answer="epochs", value=run.epochs, ask=ask, exact=True, **both))
    ask, value = "whether it has converged", int(run.converged)
    sheet.record(Label(answer="converged", value=value, among=YES_NO, ask=ask, **both))
    return run._replace(w=[*w.tolist(), b])


def _why_it_ends(view: View, problem: Perceptron, run: Run, rounded: bool) -> Iterator[Block]:
    if run.repeats:
        words = "Epoch # ends on the weights that # began with, so the same mistakes would repeat "
        earlier = "it" if run.repeats == run.epochs else f"epoch {run.repeats}"
        yield say(words + "for ever.", str(run.epochs), earlier)
        if not problem.has_bias:
            words = "With no bias it can fail even where a line separates the classes."
            yield say(words + "<< To let it learn one, add `b: 0`.>>")
        elif not rounded:
            yield say("That happens only when the classes are not linearly separable.")
    elif run.converged:
        yield say("Epoch # made no update, so it has converged.", str(run.epochs))
    elif problem.corrects and not problem.epochs_given:
        yield say("It is stopped here, and may never converge.<< `epochs` sets the limit.>>")


def _checked(view: View, problem: Perceptron, inputs: list[Vector], w: Vector) -> Iterator[Block]:
    """The rows that these weights get wrong, and their boundary."""
    space, threshold = problem.space, problem.threshold
    net = np.array([net_input(w, x, threshold) for x in inputs])
    is_wrong = rules.fires(problem, net) != (space.data.labels == problem.positive)
    if problem.at_threshold == "mistake":
        is_wrong |= net == threshold
    if wrong := np.flatnonzero(is_wrong).tolist():
        few = len(wrong) <= MOST_NAMED
        which = listed([*map(space.label, wrong)]) if few else counted(len(wrong), "row")
        yield say("With #, it gets # wrong.", rules.w_and_b(problem, w), which)
    else:
        yield say("With #, it gets every row right.", rules.w_and_b(problem, w))
    normal, b = np.array(w[:-1]), w[-1]
    if len(normal) <= 2 and normal.any():
        line = Contour(lambda points: points @ normal + b, threshold, legend="boundary")
        dots = by_class(space) + query_dots(space.queries[: space.own_queries])
        in_view = on_boundary(space.points, net - threshold, normal)
        essential = view.fits(len(net))
        yield Plot("The boundary", space.data.features, [in_view, line, *dots], essential=essential)


def _answer(view: View, problem: Perceptron, run: Run) -> Iterator[Text]:
    words = "It converges after #, with #." if run.converged else "After #, #."
    if problem.corrects and run.epochs and not run.converged:
        verdict = (
            "It repeats itself, and never converges" if run.repeats else "It has not converged"
        )
        words += f" {verdict}."
    yield say(words, counted(run.epochs, "epoch"), rules.w_and_b(problem, run.w))
    if len(run.w) <= 4 and any(run.w[:-1]) and not run.repeats:
        yield say("The boundary is #.", _boundary(problem, run.w))


def _boundary(problem: Perceptron, w: Vector) -> Formula:
    names = problem.space.data.features
    terms = [(a, name if abs(a) == 1 else math("·#", name)) for a, name in zip(w, names)]
    return math("# = #", linear([*terms, (w[-1], None)], "result"), given(problem.threshold))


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
