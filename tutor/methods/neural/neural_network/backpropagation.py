"""The passes through a network: forward, back, and the update.

A unit has inputs x, weights w, a bias b, a net input, an output o and an error term δ. An output
unit has a target t. `outputs` holds the network's inputs, and then each layer's outputs.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.entries import Units
from tutor.working.expressions import Expr, Known, ln, total
from tutor.working.formula import given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.numbers import carried
from tutor.working.prose import say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet

from .layouts import activation_curve, weights_table
from .problem import ACTIVATIONS, Layer, Network

_OTHER_SIGN = Units(-1, remark="That is the gradient, −δ, which is subtracted where δ is added.")
_CANCELS = "With the cross-entropy, the slope of the activation cancels."
# What one weight and one bias are called in the working.
_CELLS = {"w": '# "from" #', "b": "#"}


class Run(NamedTuple):
    """The outputs and the loss of every pass, the first pass's gradients, and the last layers."""

    outputs: list[Floats]
    losses: list[float]
    gradients: list[Layer]
    layers: list[Layer]


def run_passes(problem: Network, sheet: Sheet) -> Run:
    """A pass for each row of each epoch."""
    run = Run([], [], [], problem.layers)
    before = problem.layers
    for n in range(1, problem.passes + 1):
        row, is_first = (n - 1) % len(problem.inputs), n == 1
        with _pass_step(problem, n, row, sheet):
            outputs = forward_pass(problem, run.layers, row, is_first, sheet)
            run.outputs.append(outputs[-1].array)
            if problem.targets is None:
                continue
            t = Known("t", problem.targets[row], run.layers[-1].unit)
            run.losses.append(float(loss(problem, outputs[-1], t, is_first, sheet)))
            # The first gradients are always found, in case `ask` names them.
            needs_gradients = problem.gradients or (is_first and problem.has_slopes)
            if not (problem.rate or needs_gradients):
                continue
            deltas = backward_pass(problem, run.layers, outputs, t, sheet)
            found = gradients(problem, deltas, outputs, sheet) if needs_gradients else []
            if is_first:
                run.gradients.extend(found)
            if problem.rate:
                changes = _changes(problem, deltas, outputs, found)
                layers = updated_layers(problem, run.layers, before, changes, sheet)
                before, run = run.layers, run._replace(layers=layers)
    return run


def _pass_step(problem: Network, n: int, row: int, sheet: Sheet) -> AbstractContextManager[None]:
    sheet.progress(n, problem.passes)
    if problem.passes == 1:
        return nullcontext()
    if n > 2 and sheet.skips(n, problem.passes * problem.parameters):
        return sheet.step(key=f"pass {n}", skip=True)
    title = say("Pass # · input #", str(n), given(problem.inputs[row]))
    return sheet.step(title, f"pass {n}")


def _needs_no_entry(sheet: Sheet) -> bool:
    """In a pass that is left out, unless there is an `ask`, which can name any entry."""
    return sheet.skipping and not sheet.weights


def _unwritten(sheet: Sheet, symbol: str, expr: Expr) -> Known:
    """In place of `work`, which is too slow for thousands of passes."""
    return Known(symbol, carried(expr.filling(expr.dims), sheet.carry), *expr.dims)


def forward_pass(
    problem: Network, layers: list[Layer], row: int, is_first: bool, sheet: Sheet
) -> list[Known]:
    """The first pass fills the JSON answer."""
    outputs = [Known("x", problem.inputs[row], layers[0].below)]
    for n, layer in enumerate(layers, 1):
        is_hidden = n < len(layers)
        with sheet.step(f"Forward through layer {n}", f"forward {n}", line=1):
            net = net_input(layer, outputs[-1].called("x"), sheet)
            o = output(layer, net, "outputs" if is_first and not is_hidden else "", sheet)
            if is_first and is_hidden:
                sheet.show(activation_curve, layer.activation, net, o)
        outputs.append(_bounded(problem, o))
    return outputs


def net_input(layer: Layer, x: Known, sheet: Sheet) -> Known:
    weighted = total(layer.weights * x, layer.below)
    expr = weighted + layer.biases if layer.biases else weighted
    if _needs_no_entry(sheet):
        return _unwritten(sheet, "net", expr)
    unbiased = Mistake("bias left out", "That is the weighted sum alone. Add the bias.", weighted)
    mistakes, ask = [unbiased] if layer.biases else [], "each unit's net input"
    return work(sheet, "net", expr, ask=ask, mistakes=mistakes, rivals=0, stages=(0,), few=4)


def output(layer: Layer, net: Known, answer: str, sheet: Sheet) -> Known:
    expr = ACTIVATIONS[layer.activation].output(net)
    if _needs_no_entry(sheet):
        return _unwritten(sheet, "o", expr)
    raw = Mistake("no activation", "That is the net input. Put it through the activation.", net)
    entry: dict[str, Any] = {"key": "outputs", "answer": answer, "ask": "each unit's output"}
    return work(sheet, "o", expr, mistakes=[raw], stages=(0,), few=4, **entry)


def loss(problem: Network, o: Known, t: Known, is_first: bool, sheet: Sheet) -> Known:
    expr = _cross_entropy(problem, o, t) if problem.entropy else total((t - o) ** 2, o.dims[0]) / 2
    if _needs_no_entry(sheet):
        return _bounded(problem, _unwritten(sheet, "E", expr))
    the_sum = expr.args[0]
    entry: dict[str, Any] = {"key": "loss", "answer": "loss" if is_first else "", "ask": "the loss"}
    if problem.entropy:
        words = "That uses logarithms to base {}. Use ln."
        mistakes = [Mistake("wrong base", words.format(n), expr / np.log(n)) for n in (2, 10)]
        entry["rule"] = math("E = −#", the_sum.written())
    else:
        mistakes = [Mistake("loss not halved", "Halve that sum.", the_sum)]
    with sheet.step("The loss", line=2):
        found = work(sheet, "E", expr, mistakes=mistakes, stages=(0,), least=0, marks=0.5, **entry)
    return _bounded(problem, found)


def _cross_entropy(problem: Network, o: Known, t: Known) -> Expr:
    (unit,) = o.dims
    if problem.layers[-1].activation == "softmax":
        return -total(t * ln(o), unit, where=t)
    # An output that has reached its target of 0 or 1 would give 0·ln(0).
    counts = Known("", (o.array != t.array) | (t.array % 1 != 0), unit)
    return -total(t * ln(o) + (1 - t) * ln(1 - o), unit, where=counts)


def backward_pass(
    problem: Network, layers: list[Layer], outputs: list[Known], t: Known, sheet: Sheet
) -> list[Known]:
    """Each layer's δ. They all come from the weights before any update."""
    deltas: list[Known] = []
    for n in range(len(layers), 0, -1):
        with sheet.step(f"Back through layer {n}", f"backward {n}", line=3):
            if deltas:
                d = hidden_delta(problem, layers[n - 1], outputs[n], layers[n], deltas[0], sheet)
            else:
                d = output_delta(problem, layers[-1], outputs[-1], t, sheet)
        deltas.insert(0, d)
    return deltas


def output_delta(problem: Network, layer: Layer, o: Known, t: Known, sheet: Sheet) -> Known:
    error = t - o
    expr = error if problem.entropy else _times_slope(layer, o, error)
    if _needs_no_entry(sheet):
        return _unwritten(sheet, "δ", expr)
    question = f"What is the error term δ of {', '.join(layer.unit.axis.names)}?"
    if not problem.entropy:
        return _delta(problem, expr, [_no_slope(error)], sheet, question)
    kept = Mistake("slope kept", _CANCELS, o * (1 - o) * error)
    return _delta(problem, expr, [kept], sheet, question, _CANCELS)


def hidden_delta(
    problem: Network, layer: Layer, o: Known, above: Layer, delta_above: Known, sheet: Sheet
) -> Known:
    d = delta_above.called("δ_{next}")
    error = total(above.weights * d, above.unit)
    expr = _times_slope(layer, o, error)
    if _needs_no_entry(sheet):
        return _unwritten(sheet, "δ", expr)
    by_new_weights = total((above.weights + problem.rate * d * o) * d, above.unit)
    words = "Pass δ back through the weights before the update."
    too_soon = Mistake("new weights used", words, _times_slope(layer, o, by_new_weights))
    return _delta(problem, expr, [_no_slope(error), too_soon], sheet)


def _times_slope(layer: Layer, o: Known, error: Expr) -> Expr:
    slope = ACTIVATIONS[layer.activation].slope
    return slope(o) * error if slope else error


def _no_slope(error: Expr) -> Mistake:
    return Mistake("slope left out", "Multiply that by the slope of the activation.", error)


def _delta(
    problem: Network,
    expr: Expr,
    mistakes: list[Mistake],
    sheet: Sheet,
    question: str = "",
    remark: str = "",
) -> Known:
    """Where nothing is trained and no gradient is wanted, it is shown only if `ask` needs it."""
    wanted = bool(problem.rate or problem.gradients)
    d = work(
        sheet,
        "δ",
        expr,
        key="deltas",
        ask="each unit's error term δ",
        predict=question if wanted else "",
        mistakes=mistakes,
        units=_OTHER_SIGN,
        stages=(0,),
        marks=1.5 if wanted else 0,
        if_asked=1.5,
        few=0,
    )
    if wanted or d.entry.marks:
        sheet.show(lambda _: [say(remark)] if remark else [])
        sheet.show(d.lines, 4)
    return d


def gradients(
    problem: Network, deltas: list[Known], outputs: list[Known], sheet: Sheet
) -> list[Layer]:
    """Layers that hold ∂E/∂w and ∂E/∂b in place of the weights and biases."""
    found = []
    for n, (layer, d, x) in enumerate(zip(problem.layers, deltas, outputs), 1):
        with sheet.step(f"The gradients of layer {n}", f"layer {n}", line=3):
            of_w = gradient(problem, "w", d * x.called("x"), sheet)
            of_b = gradient(problem, "b", d, sheet) if layer.biases else None
            found.append(layer._replace(weights=of_w, biases=of_b))
            parts = [of_w, of_b] if of_b else [of_w]
            if problem.gradients or any(part.entry.marks for part in parts):
                for part in parts:
                    sheet.show(part.lines)
                sheet.show(weights_table, found[-1], result, "∂E/∂w from")
    return found


def gradient(problem: Network, letter: str, downhill: Expr, sheet: Sheet) -> Quantity:
    symbol, of_weights = rf"∂E\/∂{letter}", letter == "w"
    words = "That is the way down. With δ from t − o, the gradient has the other sign."
    return work(
        sheet,
        symbol,
        -downhill,
        name=f"{symbol}({_CELLS[letter]})",
        key="gradients" if of_weights else "bias gradients",
        ask=f"the gradient of the loss in each {'weight' if of_weights else 'bias'}",
        mistakes=[Mistake("minus sign lost", words, downhill)],
        stages=(0,) if of_weights else (),
        marks=float(problem.gradients),
        if_asked=1,
        few=0,
    )


def _changes(
    problem: Network, deltas: list[Known], outputs: list[Known], gradients: list[Layer]
) -> list[tuple[Expr, Expr | None]]:
    """For each layer's weights and biases: η times the gradient if that is worked, or else ηδx."""
    rate = Known("η", problem.rate)
    if problem.gradients:
        return [(rate * g.weights, rate * g.biases if g.biases else None) for g in gradients]
    of_biases = [rate * d for d in deltas]
    return [(change * x.called("x"), change) for change, x in zip(of_biases, outputs)]


def updated_layers(
    problem: Network,
    layers: list[Layer],
    before: list[Layer],
    changes: list[tuple[Expr, Expr | None]],
    sheet: Sheet,
) -> list[Layer]:
    """`before` has the layers as they were before the last update, for momentum."""
    found = []
    for n, (layer, earlier, (of_w, of_b)) in enumerate(zip(layers, before, changes), 1):
        with sheet.step(f"The new weights of layer {n}", f"update {n}", line=4):
            w, b = updated(problem, layer.weights, earlier.weights, of_w, sheet), layer.biases
            if b and earlier.biases and of_b and problem.trains_biases:
                b = updated(problem, b, earlier.biases, of_b, sheet)
            found.append(Layer(w, b, layer.activation))
            sheet.show(weights_table, found[-1], result)
    return found


def updated(problem: Network, old: Known, earlier: Known, change: Expr, sheet: Sheet) -> Known:
    """A layer's new weights, or its new biases."""

    def moved(change: Expr, momentum: float = problem.momentum) -> Expr:
        new = old - change if problem.gradients else old + change
        if not momentum:
            return new
        last_change = Known(f"Δ{old.symbol}", old.array - earlier.array, *old.dims)
        return new + Known("α", momentum) * last_change

    def mistakes() -> Iterator[Mistake]:
        words = "That moves uphill. With δ from t − o, ηδx is added. A gradient is subtracted."
        yield Mistake("change subtracted", words, moved(-change))
        words = "Multiply the change by η."
        yield Mistake("learning rate left out", words, moved(change / problem.rate))
        words = "Add α times the last change too."
        yield Mistake("momentum left out", words, moved(change, momentum=0))

    if _needs_no_entry(sheet):
        return _bounded(problem, _unwritten(sheet, old.symbol, moved(change)))
    key = "weights" if old.symbol == "w" else "biases"
    new = work(
        sheet,
        f"{old.symbol}′",
        moved(change),
        name=f"{old.symbol}′({_CELLS[old.symbol]})",
        key=key,
        ask=f"the new {key}",
        mistakes=mistakes,
        generic=False,
        rivals=old,
        stages=(0, -1),
    )
    return _bounded(problem, new.called(old.symbol))


def _bounded(problem: Network, values: Known) -> Known:
    # Written this way round, the test catches NaN too.
    if not np.abs(values.array).max() < LARGEST:
        fix = "Use smaller inputs or weights" + (", or a smaller `rate`." if problem.rate else ".")
        raise Refusal("the numbers grow too large to work with.", fix, problem.place)
    return values
