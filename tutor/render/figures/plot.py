"""A plot: points whose shape and colour both tell their group, lines, names and a legend."""

from typing import Any

import numpy as np

from tutor.render.layout.contours import polylines
from tutor.render.layout.plot import (
    ON_TOP,
    WIDTH,
    Layer,
    all_points,
    legend,
    on_plane,
    printed_frame,
)
from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Dots, Path, Plot

from .axes import x_axis, y_axis
from .canvas import INK, LETTER, Canvas, colour, shortened, text_width
from .labels import label_places

_SHAPES = "o^sDv<>p"
# More points than this are drawn small.
_CROWD = 150
# In the legend: its corner, the length of a sample, and the room for a row and between columns.
_LEGEND_LEFT, _LEGEND_TOP, _SAMPLE, _ROW, _GUTTER = -16, -41, 18, 15, 11


def draw_plot(plot: Plot) -> Canvas:
    layers = on_plane(plot)
    canvas = Canvas(*printed_frame(plot))
    dots = [layer for layer in layers if isinstance(layer, Dots)]
    points = all_points(dots)
    crowded = len(points) > _CROWD
    _axes(canvas, plot, points)
    lines = [
        (layer, canvas.place(line))
        for layer in layers
        if not isinstance(layer, Dots)
        for line in polylines(layer, canvas.low, canvas.high, grid=50 if crowded else 160)
    ]
    for layer, places in lines:
        _stroke(canvas, layer, places)
    for some in sorted(dots, key=lambda layer: layer.marker in ON_TOP):
        for look in _looks(some, crowded):
            canvas.line(canvas.place(some.points), **look)
    _label(canvas, dots, [places for _, places in lines])
    _legend(canvas, legend(layers))
    return canvas


def _axes(canvas: Canvas, plot: Plot, points: Floats) -> None:
    is_whole = (points % 1 == 0).all(axis=0) & (np.ptp(points, axis=0) >= 2)
    for axis, name, whole in zip((x_axis, y_axis), plot.axes, is_whole):
        axis(canvas, shortened(name), whole)


def _stroke(canvas: Canvas, layer: Path | Contour, places: Floats) -> None:
    ink = colour(layer.tint)
    if layer.stroke == "solid":
        canvas.line(places, color=ink, linewidth=1.4)
    elif layer.stroke == "dashed":
        canvas.line(places, color=ink, linewidth=1, linestyle="--")
    else:
        canvas.line(places[:-1], color=ink, linewidth=1)
        canvas.arrow(places[-2], places[-1], color=ink, shrinkA=0, shrinkB=4)


def _looks(layer: Dots, crowded: bool = False) -> list[dict[str, Any]]:
    """How its points are marked: a ringed one twice."""
    shape = _SHAPES[(layer.tint or 0) % len(_SHAPES)]
    # A square or a diamond looks larger than the other shapes.
    usual = 5.5 if shape in "sD" else 6.5
    base = {"linestyle": "", "color": colour(layer.tint), "markeredgewidth": 0}
    point = {**base, "marker": shape, "markersize": 3 if crowded else usual}
    outlined = {**base, "markeredgecolor": INK if crowded else "white", "markeredgewidth": 0.7}
    ring = {"markerfacecolor": "none", "markeredgecolor": INK, "markeredgewidth": 0.9}
    return {
        "point": [point],
        "ringed": [point, {**base, **ring, "marker": "o", "markersize": 7 if crowded else 13}],
        "centre": [{**outlined, "marker": "P", "markersize": 11}],
        "query": [{**outlined, "marker": "*", "markersize": 14}],
        "noise": [{**point, "marker": "x", "color": "#666666", "markeredgewidth": 1.2}],
    }[layer.marker]


def _label(canvas: Canvas, dots: list[Dots], lines: list[Floats]) -> None:
    """Points that coincide share one label."""
    names: dict[tuple[float, float], list[str]] = {}
    for layer in dots:
        for (x, y), name in zip(canvas.place(layer.points).round(), layer.labels):
            if name:
                names.setdefault((x, y), []).append(name)
    labels = {at: shortened(", ".join(dict.fromkeys(some))) for at, some in names.items()}
    places = label_places(labels, canvas.place(all_points(dots)), lines, canvas.size)
    for label, place in zip(labels.values(), places):
        canvas.text(place, label)


def _legend(canvas: Canvas, layers: list[Layer]) -> None:
    """In columns under the plot, where it takes no width from a phone."""
    if not layers:
        return
    names = [shortened(layer.legend) for layer in layers]
    most_columns = (WIDTH + 30) // (max(map(len, names)) * LETTER * 0.9 + 38)
    canvas.include((_LEGEND_LEFT, _LEGEND_TOP))
    x: float = _LEGEND_LEFT
    for column in np.array_split(range(len(layers)), int(np.clip(most_columns, 1, len(layers)))):
        for row, n in enumerate(column):
            y = _LEGEND_TOP - row * _ROW
            _sample(canvas, layers[n], x, y)
            canvas.text((x + _SAMPLE + 4, y), names[n], align="left")
        x += _SAMPLE + 4 + max(text_width(names[n]) for n in column) + _GUTTER


def _sample(canvas: Canvas, layer: Layer, x: float, y: float) -> None:
    if not isinstance(layer, Dots):
        _stroke(canvas, layer, np.array([(x, y), (x + _SAMPLE, y)]))
        return
    looks = _looks(layer)
    # A ring that stands for points of several tints is shown empty.
    for look in looks[-1:] if layer.tint is None else looks:
        canvas.line([(x + _SAMPLE / 2, y)], **look)
