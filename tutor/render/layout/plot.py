"""What every drawing of a `Plot` needs: its points on a plane, its extent and its legend."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Dots, Path, Plot

Layer: TypeAlias = Dots | Path | Contour
# Where one feature spans this many times the other, a picture to scale is only a line.
MOST_STRETCH = 10
# The markers of points that are not data, and that data never hides.
ON_TOP = ("centre", "query")
_LANES = 4
# In an export, in points. The margin is between the outermost points and the frame.
WIDTH, HEIGHT, LANE_HEIGHT, MARGIN = 310.0, 220.0, 13.0, 22.0


def on_plane(plot: Plot) -> list[Layer]:
    """The layers with two finite coordinates to a point.

    On a number line the second is a lane: data at 0, and what is found from it at 2 and above.
    """
    layers = plot.layers
    if len(plot.axes) == 1:
        has_arrows = any(isinstance(layer, Path) and layer.stroke == "arrow" for layer in layers)
        layers = [_in_lane(layer, has_arrows) for layer in layers]
    return [layer if isinstance(layer, Contour) else _finite(layer) for layer in layers]


def _in_lane(layer: Layer, has_arrows: bool) -> Layer:
    if isinstance(layer, Contour):
        return layer._replace(height=lambda points: layer.height(points[:, :1]))
    if isinstance(layer, Dots) and layer.marker not in ON_TOP:
        lane = 0
    else:
        # Arrows in one lane would cover each other.
        lane = 2 + (layer.tint or 0) % _LANES if has_arrows else 2
    along = layer.points[:, 0]
    return layer._replace(points=np.column_stack([along, np.full(len(along), lane)]))


def _finite(layer: Dots | Path) -> Dots | Path:
    kept = np.asarray(np.isfinite(layer.points).all(axis=1))
    if isinstance(layer, Dots):
        layer = layer._replace(labels=[label for label, ok in zip(layer.labels, kept) if ok])
    return layer._replace(points=layer.points[kept, :2])


def all_points(layers: Sequence[Layer]) -> Floats:
    held = [layer.points for layer in layers if not isinstance(layer, Contour)]
    points: Floats = np.concatenate([np.empty((0, 2)), *held])
    return points if len(points) else np.zeros((1, 2))


def keeps_scale(plot: Plot, points: Floats) -> bool:
    """Whether a unit is to be as long on one axis as on the other."""
    short, long = np.sort(_spans(points))
    return len(plot.axes) > 1 and plot.to_scale and (short == 0 or long <= MOST_STRETCH * short)


def caption(plot: Plot) -> str:
    if len(plot.axes) == 1 or not plot.to_scale or keeps_scale(plot, all_points(on_plane(plot))):
        return plot.caption
    warning = "The two axes have different scales."
    return f"{plot.caption.removesuffix('.')}. {warning}" if plot.caption else warning


def _spans(points: Floats) -> Floats:
    """The range on each axis. One that is only rounding error is 0."""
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


def printed_frame(plot: Plot) -> tuple[Floats, Floats, Floats]:
    """For an export: its size in points, and the two corners of the view."""
    layers = on_plane(plot)
    points = all_points(layers)
    to_scale = keeps_scale(plot, points)
    low, high = extent(points, to_scale)
    margin = MARGIN * (1.6 if any(isinstance(layer, Contour) for layer in layers) else 1)
    units = (high - low) / (np.array([WIDTH, HEIGHT]) - 2 * margin)
    if to_scale:
        units[:] = units.max()
    size = np.maximum((high - low) / units + 2 * margin, (WIDTH * 0.7, HEIGHT * 0.55))
    middle = low / 2 + high / 2
    low, high = middle - size * units / 2, middle + size * units / 2
    if len(plot.axes) == 1:
        low[1], high[1] = -1.6, points[:, 1].max() + 1.6
        size[1] = (high[1] - low[1]) * LANE_HEIGHT
    return size, low, high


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
