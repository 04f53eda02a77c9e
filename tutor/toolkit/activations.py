"""What a unit does to its net input, and how steeply."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from tutor.problem.keys import choice
from tutor.working.arrays import Bools
from tutor.working.expressions import Dim, Expr, Known, exp, larger, tanh, total
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import math, result
from tutor.working.ties import at_most
from tutor.working.view import View


class Activation(NamedTuple):
    """A unit's `output` from its net input, and the `slope` there from its output.

    With no slope, it is 1 or it cancels. `remark` says what the formulas leave unsaid.
    """

    output: Callable[[Known], Expr]
    slope: Callable[[Known], Expr] | None = None
    remark: str = ""


def _step(net: Known) -> Known:
    fires: Bools = at_most(0, net.array)
    return Known(
        "step(net)", fires, *net.dims, shown=lambda at: math("step(#)", result(net.cell(at)))
    )


ACTIVATIONS = {
    "sigmoid": Activation(lambda net: 1 / (1 + exp(-net)), lambda o: o * (1 - o)),
    "bipolar-sigmoid": Activation(lambda net: 2 / (1 + exp(-net)) - 1, lambda o: (1 - o**2) / 2),
    "tanh": Activation(tanh, lambda o: 1 - o**2),
    "relu": Activation(
        lambda net: larger(0, net),
        lambda o: Known("slope", o.array > 0, *o.dims),
        "ReLU's slope is 1 where $net > 0$, and otherwise 0.",
    ),
    "linear": Activation(lambda net: net),
    "step": Activation(_step, remark="A step gives 1 where $net ≥ 0$, and otherwise 0."),
    "softmax": Activation(lambda net: exp(net) / total(exp(net), net.dims[0])),
}
_OTHER_NAMES = {
    "logistic": "sigmoid",
    "binary-sigmoid": "sigmoid",
    "identity": "linear",
    "threshold": "step",
}
ACTIVATION_NAME = choice(*ACTIVATIONS, aliases=_OTHER_NAMES)


def activation_curve(view: View, name: str, net: Known, output: Known) -> Iterator[Plot]:
    """With each unit on it. Softmax has none, since its units depend on each other."""
    if not view.plots or name == "softmax":
        return
    along = np.linspace(-1, 1, 161) * max(4, 1.2 * np.abs(net.array).max())
    heights = ACTIVATIONS[name].output(Known("", along, Dim([""] * len(along)))).value
    shown = view.sample(len(net.array))
    units = np.column_stack([net.array, output.array])[shown]
    labels = [net.dims[0].axis.label(n) for n in shown]
    layers = Path(np.column_stack([along, heights])), Dots(units, labels, tint=0)
    yield Plot(f"The {name} activation, and where each unit is", ("net", "o"), layers, False)
