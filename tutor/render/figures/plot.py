"""A plot: points whose shape and colour both tell their group, lines, names and a legend."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path as Outline

from tutor.render import chart
from tutor.render.chart import Layer
from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Dots, Path, Plot

from .canvas import INK, LETTER, Canvas, colour, named, scale
from .labels import placed

WIDTH, HEIGHT, LANE = 310.0, 220.0, 13.0
# The room between the outermost points and the frame.
MARGIN = 22.0
_SHAPES = "o^sDv<>p"
_CROWD = 150
# The outline of the legend's arrow.
_ARROW = [(-8, 0.5), (3, 0.5), (3, 2.5), (8, 0), (3, -2.5), (3, -0.5), (-8, -0.5), (-8, 0.5)]


def plot_figure(plot: Plot) -> Figure:
    layers = chart.on_plane(plot)
    low, high, size = frame(plot, layers)
    canvas = Canvas(size, low, high)
    dots = [layer for layer in layers if isinstance(layer, Dots)]
    points = chart.all_points(list(dots))
    crowded = len(points) > _CROWD
    _rule(canvas, plot, points)
    strokes = [
        _stroke(canvas, layer, course)
        for layer in layers
        if not isinstance(layer, Dots)
        for course in chart.courses(layer, low, high, grid=50 if crowded else 160)
    ]
    for layer in dots:
        for look in _looks(layer, crowded):
            canvas.line(*layer.points.T, **look)
    _label(canvas, dots, np.concatenate([np.empty((0, 2)), *strokes]))
    _legend(canvas, chart.legend(layers))
    return canvas.figure


def frame(plot: Plot, layers: list[Layer]) -> tuple[Floats, Floats, Floats]:
    """The corners of the view, and its size on the page."""
    points = chart.all_points(layers)
    to_scale = chart.keeps_scale(plot, points)
    low, high = chart.extent(points, to_scale)
    margin = MARGIN * (1.6 if any(isinstance(layer, Contour) for layer in layers) else 1)
    units = (high - low) / (np.array([WIDTH, HEIGHT]) - 2 * margin)
    if to_scale:
        units[:] = units.max()
    size = np.maximum((high - low) / units + 2 * margin, (WIDTH * 0.7, HEIGHT * 0.55))
    middle = low / 2 + high / 2
    low, high = middle - size * units / 2, middle + size * units / 2
    if len(plot.axes) == 1:
        low[1], high[1] = -1.6, points[:, 1].max() + 1.6
        size[1] = (high[1] - low[1]) * LANE
    return low, high, size


def _rule(canvas: Canvas, plot: Plot, points: Floats) -> None:
    whole = ((points % 1 == 0).all(axis=0) & (np.ptp(points, axis=0) >= 2)).tolist()
    for side, name in enumerate(plot.axes[:2]):
        marks = scale(canvas.low[side], canvas.high[side], canvas.size[side], not side, whole[side])
        canvas.rule(side, marks, named(name))


def _stroke(canvas: Canvas, layer: Path | Contour, course: Floats) -> Floats:
    """Draw a line, and return points along it, in the page's units."""
    if layer.stroke == "arrow":
        head = {"arrowstyle": "-|>", "color": colour(layer.tint), "shrinkA": 0, "shrinkB": 4}
        canvas.line(*course[:-1].T, **_line(layer))
        canvas.annotate("", tuple(course[-1]), tuple(course[-2]), arrowprops=head)
    else:
        canvas.line(*course.T, **_line(layer))
    along = np.linspace(course[:-1], course[1:], max(2, 120 // len(course))).reshape(-1, 2)
    return np.asarray(canvas.data.transform(along))


def _line(layer: Path | Contour) -> dict[str, Any]:
    is_solid = layer.stroke == "solid"
    dashes = "--" if layer.stroke == "dashed" else "-"
    return {"color": colour(layer.tint), "linestyle": dashes, "linewidth": 1.4 if is_solid else 1}


def _looks(layer: Dots, crowded: bool = False) -> list[dict[str, Any]]:
    """How its points are marked: a ringed one twice."""
    shape = _SHAPES[(layer.tint or 0) % len(_SHAPES)]
    base = {"linestyle": "", "color": colour(layer.tint), "markeredgewidth": 0, "zorder": 3}
    point = {**base, "marker": shape, "markersize": 3 if crowded else 5.5 if shape in "sD" else 6.5}
    edge = INK if crowded else "white"
    outlined = {**base, "markeredgecolor": edge, "markeredgewidth": 0.7, "zorder": 4}
    ring = {"markerfacecolor": "none", "markeredgecolor": INK, "markeredgewidth": 0.9}
    return {
        "point": [point],
        "ringed": [point, {**base, **ring, "marker": "o", "markersize": 7 if crowded else 13}],
        "centre": [{**outlined, "marker": "P", "markersize": 11}],
        "query": [{**outlined, "marker": "*", "markersize": 14}],
        "noise": [{**point, "marker": "x", "color": "#666666", "markeredgewidth": 1.2}],
    }[layer.marker]


def _label(canvas: Canvas, dots: list[Dots], strokes: Floats) -> None:
    """Points that coincide share one label."""
    names: dict[tuple[float, float], list[str]] = {}
    for layer in dots:
        for (x, y), name in zip(canvas.data.transform(layer.points).round(), layer.labels):
            names.setdefault((x, y), []).append(name)
    labels = {at: named(", ".join(dict.fromkeys(filter(None, some)))) for at, some in names.items()}
    size = np.array(canvas.size)
    every = canvas.data.transform(chart.all_points(list(dots)))
    for label, middle in zip(labels.values(), placed(labels, every, strokes, size)):
        x, y = middle / size
        canvas.text(x, y, label, transform=canvas.shares, ha="center", va="center", zorder=5)


def _legend(canvas: Canvas, layers: list[Layer]) -> None:
    """Under the plot, where it takes no width from a phone."""
    if not layers:
        return
    names = [named(layer.legend) for layer in layers]
    across = int((WIDTH + 30) // (max(map(len, names)) * LETTER * 0.9 + 38))
    canvas.figure.legend(
        [_sample(layer) for layer in layers],
        names,
        loc="upper left",
        bbox_to_anchor=(-20 / canvas.size[0], -32 / canvas.size[1]),
        bbox_transform=canvas.shares,
        ncols=max(across, 1),
        borderaxespad=0,
        columnspacing=1.2,
        handletextpad=0.4,
        labelspacing=0.7,
    )


def _sample(layer: Layer) -> Any:
    if isinstance(layer, Dots):
        looks = _looks(layer)
        return tuple(
            Line2D([], [], **look) for look in (looks[-1:] if layer.tint is None else looks)
        )
    if layer.stroke == "arrow":
        return Line2D([], [], color=INK, linestyle="", marker=Outline(_ARROW), markersize=16, mew=0)
    return Line2D([], [], **_line(layer))
