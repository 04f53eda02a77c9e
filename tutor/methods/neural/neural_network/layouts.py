"""How a network is shown: its picture, its tables of weights, its losses and its answer."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from tutor.toolkit.partition import unlisted
from tutor.working.arrays import Floats
from tutor.working.blocks import Block
from tutor.working.expressions import Dim, Known
from tutor.working.figures import Dots, Graph, Path, Plot, Vertex
from tutor.working.formula import Formula, given, result
from tutor.working.numbers import digits, places_for
from tutor.working.prose import Text, counted, say
from tutor.working.tables import field, table
from tutor.working.view import View

from .problem import ACTIVATIONS, Layer, Network, named_units

MOST_UNITS, MOST_LAYERS = 8, 6
# With more edges than this between two layers, their weights would cover each other.
MOST_LABELLED = 9


def network(view: View, problem: Network) -> Iterator[Block]:
    yield from picture(view, problem.sizes, problem.layers)
    for n, layer in enumerate(problem.layers, 1):
        units = counted(len(layer.unit), f"{layer.activation} unit")
        yield say("Layer # has #. #", str(n), units, say(ACTIVATIONS[layer.activation].remark))
        yield from weights_table(view, layer, given)
    fields = [field("Input", lambda row: given(problem.inputs[row]))]
    if (targets := problem.targets) is not None:
        fields.append(field("Target", lambda row: given(targets[row])))
    yield table(view, len(problem.inputs), *fields, lead=0)
    if problem.entropy:
        yield say("The loss is the cross-entropy.")
    elif targets is not None:
        yield say("The loss is half the squared error.")
    if problem.rate:
        fixed = "" if problem.trains_biases else " The biases stay fixed."
        yield say("The learning rate is $η = #$.#", given(problem.rate), fixed)
    if problem.momentum:
        yield say("The momentum is $α = #$, and $Δw$ is the last change.", given(problem.momentum))


def picture(view: View, sizes: Sequence[int], layers: Sequence[Layer] = ()) -> Iterator[Graph]:
    """Where it is small enough to read. Without `layers` it has no numbers."""
    if max(sizes) > MOST_UNITS or len(sizes) > MOST_LAYERS:
        return
    inputs, *units = named_units(sizes)
    nodes, edges = [Vertex(name) for name in inputs.axis.names], []
    for n, dim in enumerate(units):
        biases = layers[n].biases if layers else None
        has_labels = bool(layers) and sizes[n] * len(dim) <= MOST_LABELLED
        below = range(len(nodes) - sizes[n], len(nodes))
        for unit, name in enumerate(dim.axis.names):
            for column, node in enumerate(below):
                weight = _written(layers[n].weights.array[unit, column]) if has_labels else ""
                edges.append((node, len(nodes), weight))
            nodes.append(Vertex(name, f"b = {_written(biases.array[unit])}" if biases else ""))
    depths = [n for n, size in enumerate(sizes) for _ in range(size)]
    caption = "Each unit takes an input from every unit in the layer before it."
    yield Graph(nodes, edges, caption, depths, across=True)


def _written(value: float) -> str:
    return digits(value, places_for(value, 4, figures=4))


def weights_table(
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


def epoch_losses(view: View, losses: Floats) -> Iterator[Block]:
    """`losses` has a row for each epoch."""
    epochs, sums = np.arange(1, len(losses) + 1), losses.sum(axis=1)
    yield say("Each row's loss is found just before its update, and an epoch adds them up.")
    shown = np.unique(np.linspace(0, len(sums) - 1, 6).round().astype(int))
    yield table(view, len(shown), field("Epoch", epochs[shown]), field("Loss", sums[shown]))
    yield Plot("The loss", ("epoch", "loss"), [Path(np.column_stack([epochs, sums]))], False)


def outputs_answer(
    view: View, problem: Network, outputs: list[Floats], losses: list[float]
) -> Iterator[Text]:
    """Of every row or, if the network is trained, only of the first."""
    count, start = (1, "At first the") if problem.rate else (len(outputs), "The")
    for row in view.sample(count):
        x, ending = given(problem.inputs[row]), say(", with loss #", losses[row]) if losses else ""
        yield say("# input # gives the output ##.", start, x, outputs[row], ending)
    if not view.fits(count):
        yield unlisted(count - view.first_rows, "more input", "more inputs")


def units_answer(view: View, heading: str, layers: list[Layer], prefix: str = "") -> Iterator[Text]:
    """Each unit's w and b. The `prefix` goes before those letters."""
    yield say(heading)
    units = [(layer, n) for layer in layers for n in range(len(layer.unit))]
    for layer, n in (units[at] for at in view.sample(len(units))):
        w = say(f"${prefix}w = #$", result(layer.weights.array[n]))
        b = say(f" and ${prefix}b = #$", result(layer.biases.array[n])) if layer.biases else ""
        yield say("# has ##.", layer.unit.axis.label(n), w, b)
    if not view.fits(len(units)):
        yield unlisted(len(units) - view.first_rows, "more unit", "more units")
