"""Pictures, described as data. Each renderer draws them its own way."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from .arrays import Floats

# A "ringed" point is singled out: a support vector, a neighbour, a core point.
Marker: TypeAlias = Literal["point", "ringed", "centre", "query", "noise"]
Stroke: TypeAlias = Literal["solid", "dashed", "arrow"]


class Dots(NamedTuple):
    """Points, one a row. `tint` is the cluster or class, and picks both colour and shape."""

    points: Floats
    labels: Sequence[str] = ()
    tint: int | None = None
    marker: Marker = "point"
    legend: str = ""


class Path(NamedTuple):
    """A line through the points, in order. It is kept in view."""

    points: Floats
    stroke: Stroke = "solid"
    tint: int | None = None
    legend: str = ""


class Contour(NamedTuple):
    """Where `height` (points in rows -> values) equals `level`, within the plot's frame."""

    height: Callable[[Floats], Floats]
    level: float = 0.0
    stroke: Stroke = "solid"
    tint: int | None = None
    legend: str = ""


class Plot(NamedTuple):
    """Layers on two named axes, or on a number line if there is one.

    Both axes have the same scale unless `to_scale` is off. An `essential` plot is drawn even when
    none were asked for. Later layers cover earlier ones.
    """

    caption: str
    axes: Sequence[str]
    layers: Sequence[Dots | Path | Contour]
    to_scale: bool = True
    essential: bool = False


class Dendrogram(NamedTuple):
    """A tree over `leaves`. Merge i joins two nodes at a height, and is node len(leaves) + i.

    With `similarity`, heights fall towards the root. `tints` gives each leaf's cluster.
    """

    leaves: Sequence[str]
    merges: Sequence[tuple[int, int, float]]
    cut: float | None = None
    similarity: bool = False
    tints: Sequence[int] = ()
    caption: str = ""


class Vertex(NamedTuple):
    """A node of a graph. `detail` is a second line. A `picked` one is singled out."""

    label: str
    detail: str = ""
    tint: int | None = None
    picked: bool = False


class Graph(NamedTuple):
    """A tree, a network or a version space. An edge is (from, to, label), and there is no cycle.

    It is drawn in layers from the top down, or in exports `across` the page. Without `layers`,
    each node is one below the lowest that leads to it.
    """

    nodes: Sequence[Vertex]
    edges: Sequence[tuple[int, int, str]]
    caption: str = ""
    layers: Sequence[int] = ()
    across: bool = False


Picture: TypeAlias = Plot | Dendrogram | Graph
