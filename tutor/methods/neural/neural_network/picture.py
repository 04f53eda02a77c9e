"""The network as a graph, where it is small enough to read."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, product

from tutor.working.figures import Graph, Vertex
from tutor.working.numbers import digits, places_for
from tutor.working.view import View

from .problem import Layer, named_units

MOST_UNITS, MOST_LAYERS = 8, 6
# With more edges than this between two layers, their weights would cover each other.
MOST_LABELLED = 9


def picture(view: View, sizes: Sequence[int], layers: Sequence[Layer] = ()) -> Iterator[Graph]:
    """Without `layers` it has no numbers."""
    if max(sizes) > MOST_UNITS or len(sizes) > MOST_LAYERS:
        return
    nodes, edges, starts = [], [], [0, *accumulate(sizes)]
    for n, units in enumerate(named_units(sizes)):
        layer = layers[n - 1] if layers and n else None
        for at, name in enumerate(units.axis.names):
            bias = f"b = {_written(layer.biases.array[at])}" if layer and layer.biases else ""
            nodes.append(Vertex(name, bias))
        for unit, below in product(range(sizes[n]), range(sizes[n - 1] if n else 0)):
            fits = sizes[n] * sizes[n - 1] <= MOST_LABELLED
            weight = _written(layer.weights.array[unit, below]) if layer and fits else ""
            edges.append((starts[n - 1] + below, starts[n] + unit, weight))
    depths = [n for n, size in enumerate(sizes) for _ in range(size)]
    caption = "Each unit takes an input from every unit in the layer before it."
    yield Graph(nodes, edges, caption, depths, across=True)


def _written(value: float) -> str:
    return digits(value, places_for(value, 4, figures=4))
