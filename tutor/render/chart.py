"""What every drawing of a `Plot` needs: its extent, ticks, legend and contours."""

import math
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Dots, Path, Plot
from tutor.working.numbers import digits

Layer: TypeAlias = Dots | Path | Contour
# Where one feature spans this many times the other, a picture to scale is only a line.
MOST_STRETCH = 10
_LANES = 4


def on_plane(plot: Plot) -> list[Layer]:
    """The layers with two finite coordinates to a point.

    On a number line the second is a lane: data at 0, and what is found from it at 2 and above.
    """
    moves = any(isinstance(layer, Path) and layer.stroke == "arrow" for layer in plot.layers)
    layers = [_in_lane(x, moves) for x in plot.layers] if len(plot.axes) == 1 else plot.layers
    return [layer if isinstance(layer, Contour) else _finite(layer) for layer in layers]


def _in_lane(layer: Layer, moves: bool) -> Layer:
    if isinstance(layer, Contour):
        return layer._replace(height=lambda points: layer.height(points[:, :1]))
    is_data = isinstance(layer, Dots) and layer.marker not in ("centre", "query")
    lane = 0 if is_data else 2 + moves * ((layer.tint or 0) % _LANES)
    along = layer.points[:, 0]
    return layer._replace(points=np.column_stack([along, np.full(len(along), lane)]))


def _finite(layer: Dots | Path) -> Dots | Path:
    kept = np.asarray(np.isfinite(layer.points).all(axis=1))
    if isinstance(layer, Dots):
        layer = layer._replace(labels=[label for label, ok in zip(layer.labels, kept) if ok])
    return layer._replace(points=layer.points[kept, :2])


def all_points(layers: list[Layer]) -> Floats:
    held = [layer.points for layer in layers if not isinstance(layer, Contour)]
    points: Floats = np.concatenate([np.empty((0, 2)), *held])
    return points if len(points) else np.zeros((1, 2))


def keeps_scale(plot: Plot, points: Floats) -> bool:
    """Whether a unit is to be as long on one axis as on the other."""
    short, long = np.sort(_spans(points))
    return len(plot.axes) > 1 and plot.to_scale and (short == 0 or long <= MOST_STRETCH * short)


def caption(plot: Plot, points: Floats) -> str:
    if len(plot.axes) == 1 or not plot.to_scale or keeps_scale(plot, points):
        return plot.caption
    return f"{plot.caption.removesuffix('.')}. The two axes have different scales."


def _spans(points: Floats) -> Floats:
    spans = np.ptp(points, axis=0)
    return np.where(spans > 1e-11 * np.abs(points).max(axis=0), spans, 0.0)


def extent(points: Floats, to_scale: bool) -> tuple[Floats, Floats]:
    """The corners of a box that holds the points, and that has some size in each direction."""
    spans, middle = _spans(points), points.min(axis=0) / 2 + points.max(axis=0) / 2
    unit = 2 * np.maximum(1.0, np.abs(middle) * 1e-3)
    if to_scale:
        spans = np.maximum(spans, spans.max() / 4 or unit.max())
    spans = np.where(spans > 0, spans, unit)
    return middle - spans / 2, middle + spans / 2


def tidy_steps(least: float) -> Iterator[float]:
    """1, 2, 5, 10, 20 and so on, from the first that is at least `least`."""
    power = math.floor(math.log10(least))
    while True:
        steps = (float(f"{factor}e{power}") for factor in (1, 2, 5))
        yield from (step for step in steps if step >= least * (1 - 1e-9))
        power += 1


def ticks(low: float, high: float, step: float) -> list[tuple[float, str]]:
    """The multiples of `step` within the range, each with its label."""
    places = max(0, -math.floor(math.log10(step) + 1e-9))
    multiples = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
    return [(n * step, digits(n * step, places if n else 0)) for n in multiples]


def legend(layers: list[Layer]) -> list[Layer]:
    """A layer to stand for each name, points first. One that covers several tints has none."""
    named: dict[str, list[Layer]] = {}
    for layer in sorted(layers, key=lambda layer: not isinstance(layer, Dots)):
        if layer.legend and (isinstance(layer, Contour) or len(layer.points)):
            named.setdefault(layer.legend, []).append(layer)
    entries = []
    for same in named.values():
        first = min(same, key=lambda layer: isinstance(layer, Dots) and layer.marker == "ringed")
        entries.append(first._replace(tint=None) if len({x.tint for x in same}) > 1 else first)
    return entries


def courses(layer: Path | Contour, low: Floats, high: Floats, grid: int = 40) -> list[Floats]:
    """The lines to draw for a layer, each as its points in order."""
    if isinstance(layer, Path):
        return [layer.points] if len(layer.points) > 1 else []
    nodes = np.stack(np.meshgrid(*np.linspace(low, high, grid).T, indexing="ij"), axis=-1)
    with np.errstate(all="ignore"):
        heights = layer.height(nodes.reshape(-1, 2)) - layer.level
    places = nodes.reshape(-1, 2)
    lines = []
    for edges in _chains(_crossings(heights.reshape(grid, grid))):
        a, b = np.array(edges).T
        share = heights[a] / (heights[a] - heights[b])
        lines.append(places[a] + share[:, None] * (places[b] - places[a]))
    return lines


# An edge of the grid, as the numbers of its two nodes.
Edge: TypeAlias = tuple[int, int]


def _crossings(heights: Floats) -> dict[Edge, list[Edge]]:
    """Marching squares: each edge where the height changes sign, and the edges it leads on to."""
    size, above = len(heights), (heights > 0).ravel().tolist()
    corners = np.stack([heights[:-1, :-1], heights[1:, :-1], heights[1:, 1:], heights[:-1, 1:]])
    mixed = (corners > 0).any(axis=0) & (corners <= 0).any(axis=0) & np.isfinite(corners).all(0)
    joined: dict[Edge, list[Edge]] = {}
    for i, j in np.argwhere(mixed).tolist():
        n = i * size + j
        sides = [(n, n + size), (n + size, n + size + 1), (n + 1, n + size + 1), (n, n + 1)]
        cut = [(a, b) for a, b in sides if above[a] != above[b]]
        for one, other in zip(cut[::2], cut[1::2]):
            joined.setdefault(one, []).append(other)
            joined.setdefault(other, []).append(one)
    return joined


def _chains(joined: dict[Edge, list[Edge]]) -> Iterator[list[Edge]]:
    """Open lines are followed from one end, and then what is left is loops."""
    for start in sorted(joined, key=lambda edge: len(joined[edge])):
        chain = [start]
        while joined[chain[-1]]:
            following = joined[chain[-1]].pop()
            joined[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            yield chain
