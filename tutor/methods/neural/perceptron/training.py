"""One epoch: each row's net input, its output and the new weights, and the table of them.

The bias is the last weight. Its input is 1, or 0 where there is no bias.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import mul
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.space import Space
from tutor.working.blocks import Block, lines
from tutor.working.expressions import Dim, Either, Expr, Known, total
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import carried
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import Field, field, table
from tutor.working.view import FIRST_ROWS, HAND_SIZE, View

from .problem import Perceptron

Vector = Sequence[float]
# What many updates leave of a sum that is 0 on paper, as a share of its terms.
NOISE = 1e-12
# What η and x are multiplied by.
FACTORS = {"perceptron": "(t − o)", "mistake": "t", "delta": "(t − net)", "hebb": "t"}


class Visit(NamedTuple):
    """A row's turn. Its weights change by η·factor·x."""

    t: float
    net: float
    o: float
    factor: float
    before: Vector
    after: Vector
    working: Callable[[], list[Formula | Text]]


def net_input(w: Vector, x: Vector, threshold: float) -> float:
    terms: list[float] = list(map(mul, w, x))
    net, room = sum(terms), NOISE * sum(map(abs, terms))
    return threshold if abs(net - threshold) < room else 0.0 if abs(net) < room else net


def output(problem: Perceptron, net: float, t: float) -> float:
    if net == problem.threshold and problem.at == "mistake":
        return 0 if problem.low else 1 - t
    fires = net > problem.threshold or (net == problem.threshold and problem.at != "rest")
    return 1 if fires else problem.low


def factor_of(rule: str, t: float, net: float, o: float) -> float:
    if rule == "delta":
        return t - net if abs(t - net) > NOISE else 0
    return t - o if rule == "perceptron" else t * (rule == "hebb" or o != t)


def moved(w: Vector, x: Vector, step: float) -> Vector:
    return [0.0 if abs(new := a + step * b) < NOISE * abs(a) else new for a, b in zip(w, x)]


def epoch(
    problem: Perceptron, rows: Sequence[tuple[Vector, float]], w: Vector, n: int, sheet: Sheet
) -> tuple[Vector, int]:
    """The weights after these rows, each with its target, and how many of them made an update."""
    written = 0 if sheet.skipping else len(rows) if len(rows) <= HAND_SIZE else FIRST_ROWS
    visits: list[Visit] = []
    first = w
    for row, (x, t) in enumerate(rows[:written]):
        title = say("#, $t = #$", problem.space.labelled(row), t)
        with sheet.step(title, problem.space.rows.names[row], line=2):
            is_first = not any(each.factor for each in visits)
            visits.append(latest := visit(problem, x, t, w, first, is_first and n < 3, sheet))
            # The table has the others.
            wanted = (n == 1 and row < 4) or (is_first and bool(latest.factor))
            sheet.show(_worked, latest, wanted)
        w = latest.after
    updates, carry = sum(each.factor != 0 for each in visits), sheet.carry
    for x, t in rows[written:]:
        net = net_input(w, x, problem.threshold)
        net = net if carry is None else float(carried(net, carry))
        if factor := factor_of(problem.rule, t, net, output(problem, net, t)):
            w, updates = moved(w, x, problem.rate * factor), updates + 1
            w = w if carry is None else carried(np.array(w), carry).tolist()
    on = [problem.space.label(r) for r, v in enumerate(visits) if v.net == problem.threshold]
    with sheet.step("The table", line=3):
        sheet.show(_table, problem, visits, w)
        sheet.announce(at_threshold(on) if problem.corrects and not problem.at else ())
        if problem.rule == "delta" and written == len(rows):
            squared_error(problem.space, visits, sheet)
    return w, updates


def visit(
    problem: Perceptron, x: Vector, t: float, w: Vector, first: Vector, guess: bool, sheet: Sheet
) -> Visit:
    """`first` has the weights that the epoch began with. A learner may `guess` an update."""
    feature = Dim(problem.space.features)
    inputs, net, o = Known("x", x[:-1], feature), None, None
    if problem.rule != "hebb":
        stale = "That uses the weights from the start of the epoch. Each row uses the latest."
        old = Mistake("old weights used", stale, weighted(problem, inputs, first))
        value = np.array(net_input(w, x, problem.threshold))
        net = nets(problem, inputs, w, sheet, [old], ask="the net input", value=value)
    if net and problem.corrects:
        o = fired(problem, net, t, sheet)
    found = float(net or 0), float(o or 0)
    factor = factor_of(problem.rule, t, *found)
    after = moved(w, x, problem.rate * factor)
    learn = partial(_learn, problem, Known("t", t), net, o, sheet)
    question = "What is w after this row?" * (guess and bool(factor))
    new = [learn(Known("w", w[:-1], feature), inputs, after[:-1], question)]
    new += [learn(Known("b", w[-1]), None, after[-1])] if problem.biased else []

    def working() -> list[Formula | Text]:
        steps = [net.why()] if net else []
        if o:
            ending = "That is wrong, so update." if factor else "That is right: no change."
            steps.append(say("# #", o.why(), ending))
        return steps + [each.why() for each in new if factor or not o]

    after = [*new[0].array.tolist(), float(new[1]) if problem.biased else 0.0]
    return Visit(t, *found, factor, w, after, working)


def weighted(problem: Perceptron, x: Known, w: Vector) -> Expr:
    products = total(Known("w", w[:-1], x.dims[-1]) * x, x.dims[-1])
    return products + Known("b", w[-1]) if problem.biased else products


def nets(
    problem: Perceptron, x: Known, w: Vector, sheet: Sheet, others: list[Mistake], **entry: Any
) -> Quantity:
    unbiased = weighted(problem._replace(biased=False), x, w)
    bias = [Mistake("bias left out", "That is the weighted sum alone. Add b.", unbiased)]
    entry |= {"mistakes": bias * problem.biased + others, "rivals": problem.threshold}
    return work(sheet, "net", weighted(problem, x, w), stages=(0,), marks=0.5, few=0, **entry)


def fired(problem: Perceptron, net: Quantity, t: float, sheet: Sheet) -> Quantity:
    o = output(problem, float(net), t)
    words = "That compares the net input with 0. Compare it with the threshold."
    at_0 = Known("", output(problem._replace(threshold=0), float(net), t))
    is_tie = float(net) == problem.threshold and not problem.at
    return work(
        sheet,
        "o",
        Known("", o),
        key="output",
        ask="the output",
        rule=firing(problem),
        why=lambda: say("#, so $o = #$.", compared(problem, float(net)), o),
        mistakes=[Mistake("threshold left out", words, at_0)] * bool(problem.threshold),
        allows=lambda other: is_tie and other in (0, problem.low),
        exact=True,
        marks=0.1,
        few=0,
    )


def _learn(
    problem: Perceptron,
    t: Known,
    net: Known | None,
    o: Known | None,
    sheet: Sheet,
    old: Known,
    x: Known | None,
    value: Vector | float,
    predict: str = "",
) -> Quantity:
    """The new weights, or with no `x` the new bias."""
    rate, rule = Known("η", problem.rate), problem.rule
    factor = t - o if o and rule == "perceptron" else t - net if net and rule == "delta" else t
    due = Known("", rule != "mistake" or float(o or 0) != float(t))

    def plus(change: Expr, sign: int = 1) -> Expr:
        change = change * x if x else change
        return Either(due, old + change if sign > 0 else old - change, old)

    def mistakes() -> Iterator[Mistake]:
        words = "That moves away from the target. The change is added."
        yield Mistake("change subtracted", words, plus(rate * factor, -1))
        yield Mistake("learning rate left out", "Multiply the change by η.", plus(factor))
        if x:
            words = "Multiply each weight's change by its own input."
            yield Mistake("input left out", words, Either(due, old + rate * factor, old))
        else:
            yield Mistake("bias not updated", "The bias learns too: its input is 1.", old)
        if net and rule == "delta":
            words = "That uses the output. The delta rule uses the net input itself: t − net."
            stepped = output(problem, float(net), float(t))
            yield Mistake("output for net input", words, plus(rate * (t - stepped)))
        if rule == "mistake":
            words = "That row's output is right, so nothing changes."
            yield Mistake("updated when right", words, old + rate * t * (x or 1))

    def why(*_: int) -> Formula:
        """With whole vectors, as a textbook has it."""
        change = math("#·#" if x else "#", (rate * factor).written({}), x.array if x else 0)
        start = math("# + #" if due.array else "#", old.array, change)
        return chain(math(f"{old.symbol}′"), start, result(new.array))

    new = work(
        sheet,
        f"{old.symbol}′",
        plus(rate * factor),
        key=old.symbol,
        ask=f"the {'weights' if x else 'bias'} after this row",
        predict=predict,
        rule=learning(problem, old.symbol),
        mistakes=mistakes,
        generic=False,
        value=np.array(value),
        why=why,
        marks=0.5 if x else 0.15,
        few=0,
    )
    return new


def squared_error(space: Space, visits: list[Visit], sheet: Sheet) -> None:
    row = Dim(space.rows)
    errors = Known("(t − net)", [each.factor for each in visits], row)
    entry: dict[str, Any] = {"key": "error", "ask": "the epoch's total squared error"}
    work(sheet, "E", total(errors**2, row), stages=(0,), marks=0, if_asked=1, least=0, **entry)


def compared(problem: Perceptron, net: float) -> Text:
    sign = "<" if net < problem.threshold else ">" if net > problem.threshold else ""
    if not sign:
        return say("That is exactly the threshold")
    return say(f"$# {sign} #$", result(net, [problem.threshold]), given(problem.threshold))


def firing(problem: Perceptron) -> Text:
    level = given(problem.threshold)
    if problem.at != "mistake":
        words = f"$o = 1$ if $net {'>' if problem.at == 'rest' else '≥'} #$, and otherwise $o = #$."
        return say(words, level, problem.low)
    words = "$o = 1$ if $net > #$, and $o = #$ if $net < #$. At exactly # "
    words += "$o = 0$, which is always wrong." if problem.low else "$o$ is taken to be wrong."
    return say(words, level, problem.low, level, level)


def learning(problem: Perceptron, symbol: str) -> Text:
    change = math(f"{symbol}′ = {symbol} + η#{'x' * (symbol == 'w')}", math(FACTORS[problem.rule]))
    return say("#, if $o ≠ t$" if problem.rule == "mistake" else "#", change)


def at_threshold(names: Sequence[Formula]) -> Iterator[Text]:
    if names:
        words = "Tie: the net input of # is exactly at the threshold. Here that fires; on some "
        yield say(words + "courses it does not<< (`at_threshold`)>>.", listed(names), role="tie")


def _worked(view: View, turn: Visit, wanted: bool) -> Iterator[Block]:
    if wanted or view.full:
        yield lines(*turn.working())


def _table(view: View, problem: Perceptron, visits: list[Visit], w: Vector) -> Iterator[Block]:
    yield table(view, len(visits), *_fields(problem, visits), shown=range(len(visits)))
    if rest := len(problem.space.points) - len(visits):
        words = "After #, worked the same way, #."
        yield say(words, counted(rest, "more row"), weights(problem, w))


def _fields(problem: Perceptron, visits: list[Visit]) -> Iterator[Field]:
    t, net, o, factor, before, after, _ = zip(*visits)
    yield from (field("Row", problem.space.labelled), field(math("t"), t))
    if problem.rule != "hebb":
        yield field(math("net"), lambda row: result(net[row], [problem.threshold]))
    if problem.corrects:
        yield field(math("o"), o)
    if problem.rule in ("perceptron", "delta"):
        yield field(math(FACTORS[problem.rule][1:-1]), factor)
    features = range(min(len(before[0]) - 1, HAND_SIZE))
    symbols = {n: math("w_#", str(n + 1)) for n in features} | {-1: math("b")}
    kept = [*features, *[-1] * problem.biased]
    # With more, or with the delta rule's decimals, the table would not fit on a page.
    if len(features) <= 2 and problem.rule != "delta":
        changes = np.subtract(after, before)
        yield from (field(math("Δ#", symbols[n]), changes[:, n], over="Change") for n in kept)
    yield from (field(symbols[n], np.array(after)[:, n], over="New weights") for n in kept)


def weights(problem: Perceptron, w: Vector, style: Callable[[Any], Formula] = result) -> Text:
    words = "$w = #$ and $b = #$" if problem.biased else "$w = #$"
    return say(words, style(w[:-1]), style(w[-1]))
