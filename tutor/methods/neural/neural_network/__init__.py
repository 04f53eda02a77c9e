"""A feed-forward network: the forward pass, and training by backpropagation.

A unit has inputs x, weights w, a bias b, a net input, an output o and an error term δ. An output
unit has a target t.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.limits import LARGEST
from tutor.problem.refusal import Refusal
from tutor.toolkit.activations import ACTIVATIONS, activation_curve
from tutor.toolkit.method import Generator, Method
from tutor.toolkit.partition import unlisted
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.entries import Units
from tutor.working.expressions import Dim, Expr, Known, ln, total
from tutor.working.figures import Path, Plot
from tutor.working.formula import Formula, given, math, result
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, say
from tutor.working.quantities import Quantity, work
from tutor.working.sheet import Sheet
from tutor.working.tables import field, table
from tutor.working.view import View

from .picture import picture
from .problem import KEYS, SHOWN, Layer, Network, read

_OTHER_SIGN = Units(-1, remark="That is the gradient, −δ, which is subtracted where δ is added.")


class Pass(NamedTuple):
    """The outputs for one row, and their loss if there are targets."""

    row: int
    outputs: Floats
    loss: float | None


def algorithm(problem: Network) -> list[str]:
    if not problem.layers:
        return ["Each unit has a weight for every unit in the layer before it, and a bias."]
    lines = [
        "Layer by layer, find each unit's net input, and from that its output.",
        "Compare the outputs with the targets, for the loss.",
        "From the last layer back, find each unit's error term $δ$.",
        "Change each weight in proportion to its unit's $δ$ and to its input.",
    ]
    if problem.gradients:
        lines[2] += " Each weight's gradient is $−δx$."
    return lines[: 4 if problem.rate else 1 if problem.targets is None else 2 + problem.gradients]


def solve(problem: Network, sheet: Sheet) -> None:
    if not problem.layers:
        count_parameters(problem.sizes, sheet)
        return
    layers, rows = list(problem.layers), [*range(len(problem.inputs))] * problem.epochs
    parameters, passes = sum(layer.parameters for layer in layers), []
    slopes: list[list[Layer]] = []
    with sheet.step("The network"):
        sheet.show(_network, problem)
    for n, row in enumerate(rows, 1):
        skip = n > 2 and sheet.skips(n, len(rows) * parameters)
        title = say("Pass # · input #", str(n), given(problem.inputs[row]))
        with sheet.step(title, f"pass {n}", skip=skip) if rows[1:] else nullcontext():
            outputs, found = forward_pass(problem, layers, row, n == 1, sheet)
            # The first gradients are always found, in case `ask` names them.
            goes_back = problem.rate or problem.gradients or (n == 1 and problem.has_slopes)
            if goes_back and problem.targets is not None:
                deltas = backward_pass(problem, layers, problem.targets[row], outputs, sheet)
                if n == 1 or problem.gradients:
                    slopes.append(gradients(problem, layers, deltas, outputs, sheet))
                if problem.rate:
                    layers = updated_layers(problem, layers, deltas, outputs, slopes[-1], sheet)
        passes.append(found)
        sheet.progress(n, len(rows))
    if problem.epochs > 1:
        with sheet.step("The loss in each epoch", line=2):
            sheet.show(_losses, np.reshape([p.loss or 0 for p in passes], (problem.epochs, -1)))
    sheet.report("all_outputs", [found.outputs.tolist() for found in passes])
    _report(layers, "weights", "biases", sheet)
    if slopes:
        _report(slopes[0], "gradients", "bias_gradients", sheet)
    sheet.report("parameters", parameters)
    sheet.conclude(_outputs, problem, passes[:1] if problem.rate else passes)
    if problem.gradients:
        heading = f"The gradients of {'that loss' if len(passes) == 1 else 'the first loss'}:"
        sheet.conclude(
            _each_unit, slopes[0], heading, r"# has $∂E\/∂w = #$#.", r" and $∂E\/∂b = #$"
        )
    if problem.rate:
        heading = f"After {counted(len(passes), 'update')}:"
        sheet.conclude(_each_unit, layers, heading, "# has $w = #$#.", " and $b = #$")


def _report(layers: list[Layer], weights: str, biases: str, sheet: Sheet) -> None:
    sheet.report(weights, [layer.weights.array.tolist() for layer in layers])
    sheet.report(biases, [layer.biases.array.tolist() for layer in layers if layer.biases])


def _work(sheet: Sheet, symbol: str, expr: Expr, **entry: Any) -> Quantity:
    """Nobody reads the rules of a pass that is left out, and they take long to write."""
    if sheet.skipping:
        entry["rule"] = None
    return work(sheet, symbol, expr, **entry)


def forward_pass(
    problem: Network, layers: list[Layer], row: int, first: bool, sheet: Sheet
) -> tuple[list[Known], Pass]:
    """The inputs and then each layer's outputs. The `first` pass fills the JSON answer."""
    outputs = [Known("x", problem.inputs[row], layers[0].below)]
    for n, layer in enumerate(layers, 1):
        with sheet.step(f"Forward through layer {n}", f"forward {n}", line=1):
            outputs.append(forward(layer, outputs[-1], first, n == len(layers), sheet))
        _check_bounded(problem, outputs[-1])
    if problem.targets is None:
        return outputs, Pass(row, outputs[-1].array, None)
    with sheet.step("The loss", line=2):
        error = loss(problem, outputs[-1], problem.targets[row], first, sheet)
    _check_bounded(problem, error)
    return outputs, Pass(row, outputs[-1].array, float(error))


def forward(layer: Layer, x: Known, first: bool, last: bool, sheet: Sheet) -> Quantity:
    weighted = total(layer.weights * x.called("x"), layer.below)
    unbiased = Mistake("bias left out", "That is the weighted sum alone. Add the bias.", weighted)
    expr, mistakes = (weighted + layer.biases, [unbiased]) if layer.biases else (weighted, [])
    each_unit = partial(_work, sheet, stages=(0,), few=4)
    net = each_unit("net", expr, ask="each unit's net input", mistakes=mistakes, rivals=0)
    raw = Mistake("no activation", "That is the net input. Put it through the activation.", net)
    expr, answer = ACTIVATIONS[layer.activation].output(net), "outputs" * (first and last)
    o = each_unit("o", expr, key="outputs", answer=answer, ask="each unit's output", mistakes=[raw])
    if first and not last:
        sheet.show(activation_curve, layer.activation, net, o)
    return o


def loss(problem: Network, o: Known, targets: Floats, first: bool, sheet: Sheet) -> Quantity:
    layer = problem.layers[-1]
    t = Known("t", targets, layer.unit)
    squares = total((t - o) ** 2, layer.unit)
    expr, mistakes = squares / 2, [Mistake("loss not halved", "Halve that sum.", squares)]
    entry: dict[str, Any] = {"key": "loss", "answer": "loss" * first, "ask": "the loss"}
    if problem.entropy:
        expr = -total(t * ln(o), layer.unit, where=t)
        if layer.activation == "sigmoid":
            # An output that has reached its target of 0 or 1 would give 0·ln(0).
            is_inside = Known("", (o.array != targets) | (targets % 1 != 0), layer.unit)
            expr = -total(t * ln(o) + (1 - t) * ln(1 - o), layer.unit, where=is_inside)
        words = "That uses logarithms to base {}. Use ln."
        mistakes = [Mistake("wrong base", words.format(n), expr / np.log(n)) for n in (2, 10)]
        entry["rule"] = math("E = −#", expr.args[0].written())
    return _work(sheet, "E", expr, mistakes=mistakes, stages=(0,), least=0, marks=0.5, **entry)


def backward_pass(
    problem: Network, layers: list[Layer], targets: Floats, outputs: list[Known], sheet: Sheet
) -> list[Quantity]:
    """Each layer's δ. They all come from the weights before any update."""
    error = too_soon = Known("t", targets, layers[-1].unit) - outputs[-1]
    deltas: list[Quantity] = []
    for n, layer in reversed(list(enumerate(layers, 1))):
        with sheet.step(f"Back through layer {n}", f"backward {n}", line=3):
            deltas.insert(0, delta(problem, layer, outputs[n], error, too_soon, sheet))
        d = deltas[0].called("δ_{next}")
        error = total(layer.weights * d, layer.unit)
        too_soon = total((layer.weights + problem.rate * d * outputs[n - 1]) * d, layer.unit)
    return deltas


def delta(
    problem: Network, layer: Layer, o: Known, error: Expr, too_soon: Expr, sheet: Sheet
) -> Quantity:
    """`too_soon` is the error as the new weights would pass it back. An output has no other."""
    slope, is_output = ACTIVATIONS[layer.activation].slope, too_soon is error
    expr, early = (slope(o) * error, slope(o) * too_soon) if slope else (error, too_soon)
    flat = Mistake("slope left out", "Multiply that by the slope of the activation.", error)
    new = Mistake("new weights used", "Pass δ back through the weights before the update.", early)
    mistakes, wanted = [flat, new], bool(problem.rate or problem.gradients)
    cancels = "With the cross-entropy, the slope of the activation cancels."
    if is_output and problem.entropy:
        expr, mistakes = error, [Mistake("slope kept", cancels, o * (1 - o) * error)]
    d = _work(
        sheet,
        "δ",
        expr,
        key="deltas",
        ask="each unit's error term δ",
        predict=f"What is the error term δ of {', '.join(layer.unit.axis.names)}?"
        * (is_output and wanted),
        mistakes=mistakes,
        units=_OTHER_SIGN,
        stages=(0,),
        marks=1.5 * wanted,
        if_asked=1.5,
        few=0,
    )
    if wanted or d.entry.marks:
        sheet.show(lambda _: [say(cancels)] if is_output and problem.entropy else [])
        sheet.show(d.lines, 4)
    return d


def gradients(
    problem: Network, layers: list[Layer], ds: list[Quantity], outputs: list[Known], sheet: Sheet
) -> list[Layer]:
    """Layers that hold ∂E/∂w and ∂E/∂b in place of the weights and biases."""

    def gradient(letter: str, downhill: Expr, key: str, name: str) -> Quantity:
        words = "That is the way down. With δ from t − o, the gradient has the other sign."
        return _work(
            sheet,
            rf"∂E\/∂{letter}",
            -downhill,
            name=rf"∂E\/∂{letter}({name})",
            key=key,
            ask=f"the gradient of the loss in each {'weight' if letter == 'w' else 'bias'}",
            mistakes=[Mistake("minus sign lost", words, downhill)],
            stages=(0,) if letter == "w" else (),
            marks=float(problem.gradients),
            if_asked=1,
            few=0,
        )

    found = []
    for n, (layer, d, x) in enumerate(zip(layers, ds, outputs), 1):
        with sheet.step(f"The gradients of layer {n}", f"layer {n}", line=3):
            parts = [gradient("w", d * x.called("x"), "gradients", '# "from" #')]
            parts += [gradient("b", d, "bias gradients", "#")] if layer.biases else []
            found.append(Layer(parts[0], parts[1] if layer.biases else None, layer.activation))
            if problem.gradients or any(part.entry.marks for part in parts):
                for part in parts:
                    sheet.show(part.lines)
                sheet.show(_weights, found[-1], result, "∂E/∂w from")
    return found


def updated_layers(
    problem: Network,
    layers: list[Layer],
    ds: list[Quantity],
    outputs: list[Known],
    slopes: list[Layer],
    sheet: Sheet,
) -> list[Layer]:
    updated = []
    for n, (layer, d, x) in enumerate(zip(layers, ds, outputs), 1):
        with sheet.step(f"The new weights of layer {n}", f"update {n}", line=4):
            updated.append(update(problem, layer, d, x.called("x"), slopes[n - 1], sheet))
    return updated


def update(
    problem: Network, layer: Layer, d: Quantity, x: Known, slope: Layer, sheet: Sheet
) -> Layer:
    """Where the gradients are worked, it goes on from those."""
    rate, momentum = Known("η", problem.rate), Known("α", problem.momentum)
    moved = {}

    def changed(old: Known, change: Expr, key: str, name: str) -> Known:
        last = Known(f"Δ{old.symbol}", layer.moved.get(key, 0 * old.array), *old.dims)

        def plus(change: Expr) -> Expr:
            return step(change) + momentum * last if problem.momentum else step(change)

        step = old.__sub__ if problem.gradients else old.__add__
        uphill = "That moves uphill. With δ from t − o, ηδx is added. A gradient is subtracted."
        no_rate = "Multiply the change by η."

        def mistakes() -> Iterator[Mistake]:
            yield Mistake("change subtracted", uphill, plus(-change))
            yield Mistake("learning rate left out", no_rate, plus(change / rate))
            yield Mistake("momentum left out", "Add α times the last change too.", step(change))

        new = _work(
            sheet,
            f"{old.symbol}′",
            plus(change),
            name=name,
            key=key,
            ask=f"the new {key}",
            mistakes=mistakes,
            generic=False,
            rivals=old,
            stages=(0, -1),
        )
        _check_bounded(problem, new)
        moved[key] = new.array - old.array
        return new.called(old.symbol)

    by_weight = rate * slope.weights if problem.gradients else rate * d * x
    by_bias = rate * slope.biases if problem.gradients and slope.biases else rate * d
    weights = changed(layer.weights, by_weight, "weights", 'w′(# "from" #)')
    if (biases := layer.biases) and not problem.frozen:
        biases = changed(biases, by_bias, "biases", "b′(#)")
    updated = Layer(weights, biases, layer.activation, moved)
    sheet.show(_weights, updated, result)
    return updated


def _check_bounded(problem: Network, values: Known) -> None:
    if not (np.abs(values.array) < LARGEST).all():
        fix = f"Use smaller inputs or weights{', or a smaller `rate`' * bool(problem.rate)}."
        raise Refusal("the numbers grow too large to work with.", fix, problem.place)


def count_parameters(sizes: Sequence[int], sheet: Sheet) -> None:
    layer = Dim([str(n) for n in range(1, len(sizes))])
    inputs, units = Known("inputs", sizes[:-1], layer), Known("units", sizes[1:], layer)
    unbiased = Mistake("biases left out", "Each unit has a bias too.", total(inputs * units, layer))
    entry: dict[str, Any] = {"key": "parameters", "answer": "parameters", "exact": True}
    with sheet.step("The network"):
        sheet.show(picture, sizes)
    with sheet.step("Count each layer's weights and biases", line=1):
        count, ask = total((inputs + 1) * units, layer), "the number of parameters"
        found = _work(sheet, "parameters", count, ask=ask, mistakes=[unbiased], **entry)
    sheet.conclude(lambda _: [say("The network has # parameters.", float(found))])


def _network(view: View, problem: Network) -> Iterator[Block]:
    sizes = [len(problem.layers[0].below), *(len(layer.unit) for layer in problem.layers)]
    yield from picture(view, sizes, problem.layers)
    for n, layer in enumerate(problem.layers, 1):
        units = counted(len(layer.unit), f"{layer.activation} unit")
        yield say("Layer # has #. #", str(n), units, say(ACTIVATIONS[layer.activation].remark))
        yield from _weights(view, layer, given)
    fields = [field("Input", lambda row: given(problem.inputs[row]))]
    if (targets := problem.targets) is not None:
        fields.append(field("Target", lambda row: given(targets[row])))
    yield table(view, len(problem.inputs), *fields, lead=0)
    if problem.entropy:
        yield say("The loss is the cross-entropy.")
    elif targets is not None:
        yield say("The loss is half the squared error.")
    if problem.rate:
        words = "The learning rate is $η = #$." + " The biases stay fixed." * problem.frozen
        yield say(words, given(problem.rate))
    if problem.momentum:
        yield say("The momentum is $α = #$, and $Δw$ is the last change.", given(problem.momentum))


def _weights(
    view: View, layer: Layer, style: Callable[[float], Formula], over: str = "Weight from"
) -> Iterator[Block]:
    def column(values: Floats) -> Callable[[int], Formula]:
        return lambda row: style(values[row])

    weights, label = layer.weights.array, layer.below.axis.label
    shown = view.sample(len(layer.below))
    fields = [field(label(n), column(weights[:, n]), over=over) for n in shown]
    fields += [field("Bias", column(layer.biases.array))] if layer.biases else []
    yield table(view, len(layer.unit), field("Unit", layer.unit.axis.label), *fields, uniform=True)
    if rest := len(layer.below) - len(shown):
        yield say("Each unit has # more weights.", f"{rest:,}", role="note")


def _losses(view: View, losses: Floats) -> Iterator[Block]:
    """They have a row for each epoch."""
    epochs, sums = np.arange(1, len(losses) + 1), losses.sum(axis=1)
    yield say("Each row's loss is found just before its update, and an epoch adds them up.")
    shown = np.unique(np.linspace(0, len(sums) - 1, 6).round().astype(int))
    yield table(view, len(shown), field("Epoch", epochs[shown]), field("Loss", sums[shown]))
    yield Plot("The loss", ("epoch", "loss"), [Path(np.column_stack([epochs, sums]))], False)


def _outputs(view: View, problem: Network, passes: list[Pass]) -> Iterator[Text]:
    words = f"{'At first the' if problem.rate else 'The'} input # gives the output ##."
    for row, outputs, error in (passes[n] for n in view.sample(len(passes))):
        ending = "" if error is None else say(", with loss #", error)
        yield say(words, given(problem.inputs[row]), outputs, ending)
    if not view.fits(len(passes)):
        yield unlisted(len(passes) - view.first_rows, "more input", "more inputs")


def _each_unit(
    view: View, layers: list[Layer], heading: str, words: str, of_bias: str
) -> Iterator[Text]:
    yield say(heading)
    units = [(layer, n) for layer in layers for n in range(len(layer.unit))]
    for layer, n in (units[at] for at in view.sample(len(units))):
        bias = say(of_bias, result(layer.biases.array[n])) if layer.biases else ""
        yield say(words, layer.unit.axis.label(n), result(layer.weights.array[n]), bias)
    if not view.fits(len(units)):
        yield unlisted(len(units) - view.first_rows, "more unit", "more units")


# The sizes of the layers, and their activations.
_LEVELS = {
    "easy": ((2, 1), "The unit is a sigmoid.", "sigmoid"),
    "exam": ((2, 2, 1), "Every unit is a sigmoid.", "sigmoid"),
    "hard": ((2, 2, 2), "The hidden units use tanh, and the outputs a sigmoid.", "tanh, sigmoid"),
}


def draft(chance: Random, level: str) -> dict[str, Any]:
    def tenths(count: int, least: int = 1) -> list[float]:
        return [chance.choice((-1, 1)) * n / 10 for n in chance.sample(range(least, 10), count)]

    (sizes, words, activation), rate = _LEVELS[level], chance.choice((0.5, 0.6, 0.8))
    weights = [[tenths(below, 3) for _ in range(units)] for below, units in pairwise(sizes)]
    return {
        "title": "One step of backpropagation",
        "question": f"{words} Do the forward pass, and find the loss ½Σ(t − o)². Then find δ, and "
        f"the weights and biases after one update with η = {rate}. Keep four decimals.",
        "input": chance.sample((1, 2, -1, 0.5), sizes[0]),
        "output": chance.sample((0, 1), sizes[-1]),
        "weights": {f"layer {n}": matrix for n, matrix in enumerate(weights, 1)},
        "biases": [tenths(units) for units in sizes[1:]],
        "activation": activation,
        "rate": rate,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    """There is an error to learn from, and no output is so flat that it cannot learn."""
    return bool(answer["loss"] > 0.1) and all(0.15 < o < 0.85 for o in answer["outputs"])


METHOD = Method(
    title="Neural network",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, suits, can_tie=False),
    decimals=4,
    shown=SHOWN,
    starter="""\
method: neural-network
input: [1, 0]
weights:
  - [[0.2, 0.4], [-0.3, 0.1]]   # layer 1: a row for each unit
  - [[0.5, -0.2]]               # layer 2
biases: [[0.1, 0.2], [-0.1]]
activation: sigmoid
output: [1]                     # the target
rate: 0.5                       # leave it out for only the forward pass
""",
)
