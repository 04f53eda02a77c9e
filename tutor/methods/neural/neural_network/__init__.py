"""A feed-forward network: the forward pass, and training by backpropagation."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any

import numpy as np

from tutor.toolkit.method import Generator, Method
from tutor.working.expressions import Dim, Known, total
from tutor.working.mistakes import Mistake
from tutor.working.prose import counted, say
from tutor.working.quantities import work
from tutor.working.sheet import Sheet

from . import layouts
from .backpropagation import run_passes
from .problem import KEYS, SHOWN, Layer, Network, read


def algorithm(problem: Network) -> list[str]:
    if not problem.layers:
        return ["Each unit has a weight for every unit in the layer before it, and a bias."]
    lines = ["Layer by layer, find each unit's net input, and from that its output."]
    if problem.targets is not None:
        lines.append("Compare the outputs with the targets, for the loss.")
    if problem.rate or problem.gradients:
        lines.append("From the last layer back, find each unit's error term $δ$.")
    if problem.gradients:
        lines[-1] += " Each weight's gradient is $−δx$."
    if problem.rate:
        lines.append("Change each weight in proportion to its unit's $δ$ and to its input.")
    return lines


def solve(problem: Network, sheet: Sheet) -> None:
    if not problem.layers:
        count_parameters(problem.sizes, sheet)
        return
    with sheet.step("The network"):
        sheet.show(layouts.network, problem)
    run = run_passes(problem, sheet)
    if problem.epochs > 1:
        with sheet.step("The loss in each epoch", line=2):
            sheet.show(layouts.epoch_losses, np.reshape(run.losses, (problem.epochs, -1)))
    sheet.report("all_outputs", [outputs.tolist() for outputs in run.outputs])
    _report(run.layers, "weights", "biases", sheet)
    if run.gradients:
        _report(run.gradients, "gradients", "bias_gradients", sheet)
    sheet.report("parameters", problem.parameters)
    sheet.conclude(layouts.outputs_answer, problem, run.outputs, run.losses)
    if problem.gradients:
        heading = f"The gradients of {'that loss' if problem.passes == 1 else 'the first loss'}:"
        sheet.conclude(layouts.units_answer, heading, run.gradients, r"∂E\/∂")
    if problem.rate:
        heading = f"After {counted(problem.passes, 'update')}:"
        sheet.conclude(layouts.units_answer, heading, run.layers)


def _report(layers: list[Layer], weights: str, biases: str, sheet: Sheet) -> None:
    sheet.report(weights, [layer.weights.array.tolist() for layer in layers])
    sheet.report(biases, [layer.biases.array.tolist() for layer in layers if layer.biases])


def count_parameters(sizes: Sequence[int], sheet: Sheet) -> None:
    layer = Dim([str(n) for n in range(1, len(sizes))])
    inputs, units = Known("inputs", sizes[:-1], layer), Known("units", sizes[1:], layer)
    unbiased = Mistake("biases left out", "Each unit has a bias too.", total(inputs * units, layer))
    entry: dict[str, Any] = {"key": "parameters", "answer": "parameters", "exact": True}
    with sheet.step("The network"):
        sheet.show(layouts.picture, sizes)
    with sheet.step("Count each layer's weights and biases", line=1):
        count, ask = total((inputs + 1) * units, layer), "the number of parameters"
        found = work(sheet, "parameters", count, ask=ask, mistakes=[unbiased], **entry)
    sheet.conclude(lambda _: [say("The network has # parameters.", float(found))])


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
