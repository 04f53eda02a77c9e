"""A plot as lines of text: the grid within its axes, with a caption and a legend."""

from itertools import zip_longest

import numpy as np

from tutor.render.layout.plot import Layer, all_points, caption, keeps_scale, legend, on_plane
from tutor.working.figures import Contour, Dots, Plot
from tutor.working.prose import Text, listed, say

from .grid import Grid
from .ruler import Ruler, rulers
from .screen import THEME, Line, Screen, Span, gap, length, padded, tint_style
from .text import paragraph

FEWEST_ROWS, MOST_ROWS = 7, 25
# The lines of a screen that go to the caption, the axes and what follows the plot.
AROUND = 7
_GUTTER = 3


def plot_lines(plot: Plot, screen: Screen) -> list[Line]:
    """With fewer rows if a long caption or legend would make it taller than the screen."""
    rows = int(np.clip(screen.height - AROUND, FEWEST_ROWS, MOST_ROWS))
    while len(lines := _in_rows(plot, rows, screen)) >= screen.height and rows > FEWEST_ROWS:
        rows -= 1
    return lines


def _in_rows(plot: Plot, rows: int, screen: Screen) -> list[Line]:
    layers = on_plane(plot)
    grid = _grid(plot, layers, rows, screen)
    grid.draw([layer for layer in layers if not isinstance(layer, Dots)])
    grid.mark([layer for layer in layers if isinstance(layer, Dots)])
    lines = _with_legend(_with_axes(grid, plot), _legend(layers, grid), screen)
    words = caption(plot)
    heading = paragraph(Text((words,), "note"), screen) if words else []
    if grid.unlabelled:
        note = say("There is no room to label #.", listed(grid.unlabelled), role="note")
        lines += paragraph(note, screen)
    return heading + lines


def _grid(plot: Plot, layers: list[Layer], rows: int, screen: Screen) -> Grid:
    points, flat = all_points(layers), len(plot.axes) == 1
    data = all_points([x for x in layers if isinstance(x, Dots) and x.marker != "centre"])
    spare = 2 if any(isinstance(layer, Contour) for layer in layers) else 1
    to_scale = keeps_scale(plot, points)
    # How wide the labels up the side are is known only once there is a scale.
    side = 0
    while True:
        columns = max(screen.width - side - 2, 8)
        across, up = rulers(points, data, to_scale, columns, rows, spare)
        across = across.trimmed(columns - len(plot.axes[0]) - 1, points[:, 0])
        if flat:
            return Grid(across, Ruler(1, 0, max(int(points[:, 1].max()) + 2, 3)), screen, flat)
        needed = max((length([label]) for label in _side_labels(up, screen).values()), default=0)
        if needed <= side:
            return Grid(across, up, screen, flat)
        side = needed


def _side_labels(up: Ruler, screen: Screen) -> dict[int, Span]:
    return {row: screen.span(label) for row, label in up.ticks(2).items()}


def _with_axes(grid: Grid, plot: Plot) -> list[Line]:
    screen, frame = grid.screen, THEME["frame"]
    rows = grid.rows()
    if grid.flat:
        while len(rows) > 1 and not any(text.strip() for text, _ in rows[-1]):
            rows.pop()
        return [*rows[::-1], *_bottom_axis(grid.across, plot.axes[0], [], screen)]
    labels = _side_labels(grid.up, screen)
    side = max((length([label]) for label in labels.values()), default=0)
    lines = [
        [
            *padded([labels[n]] if n in labels else [], side, right=True),
            screen.span(" ┤" if n in labels else " │", frame),
            *row,
        ]
        for n, row in enumerate(rows)
    ]
    corner = [gap(side), screen.span(" └", frame)]
    name = paragraph(Text((plot.axes[1],)), screen)
    return [*name, *lines[::-1], *_bottom_axis(grid.across, plot.axes[0], corner, screen)]


def _bottom_axis(across: Ruler, name: str, corner: Line, screen: Screen) -> list[Line]:
    widest = max((len(label) for label in across.ticks(4).values()), default=0)
    labels = across.ticks(max(4, widest + 2))
    rule = "".join("┬" if n in labels else "─" for n in range(across.cells))
    under = ""
    for column, label in labels.items():
        start = length(corner) + column - len(label) // 2
        if start >= len(under) + bool(under) and start + len(label) <= screen.width:
            under = under.ljust(start) + label
    axis, title = [*corner, screen.span(rule, THEME["frame"])], [gap(1), screen.span(name)]
    if length(axis + title) <= screen.width:
        return [axis + title, [screen.span(under)]]
    named = [padded(line, length(axis), right=True) for line in paragraph(Text((name,)), screen)]
    return [axis, [screen.span(under)], *named]


def _legend(layers: list[Layer], grid: Grid) -> list[tuple[Line, str]]:
    entries = [(_sample(layer, grid), layer.legend) for layer in legend(layers)]
    if not grid.brackets and not any(_is_ring(layer) for layer in legend(layers)):
        entries.append(([(grid.glyphs.hollow[:2], THEME["pick"])], "ringed"))
    if grid.mixed:
        entries.append(([(grid.glyphs.others["mixed"], "")], "different kinds together"))
    return entries


def _is_ring(layer: Layer) -> bool:
    return isinstance(layer, Dots) and layer.marker == "ringed" and layer.tint is None


def _sample(layer: Layer, grid: Grid) -> Line:
    if not isinstance(layer, Dots):
        return [(grid.glyphs.strokes[layer.stroke], tint_style(layer.tint))]
    if layer.marker == "ringed" and grid.brackets:
        inside = gap(1) if _is_ring(layer) else grid.marker(layer)
        return [("(", THEME["pick"]), inside, (")", THEME["pick"])]
    return [grid.marker(layer)]


def _with_legend(lines: list[Line], entries: list[tuple[Line, str]], screen: Screen) -> list[Line]:
    """Beside the plot if there is room, else below it."""
    if not entries:
        return lines
    beside = lines[1:-2]
    width = max(map(length, beside), default=0) + _GUTTER
    signs = max(length(sign) for sign, _ in entries)
    column = [
        [*padded([gap((signs - length(sign)) // 2), *sign], signs + 1), screen.span(name)]
        for sign, name in entries
    ]
    if len(column) <= len(beside) and width + max(map(length, column)) <= screen.width:
        rows = [[*padded(a, width), *(b or [])] for a, b in zip_longest(beside, column) if a]
        return [lines[0], *rows, *lines[-2:]]
    return lines + _legend_below(entries, screen)


def _legend_below(entries: list[tuple[Line, str]], screen: Screen) -> list[Line]:
    below: list[Line] = []
    for sign, name in entries:
        first, *rest = paragraph(Text((name,)), screen.narrowed(length(sign) + 1)) or [[]]
        entry = [*sign, gap(1), *first]
        if below and length(below[-1]) + _GUTTER + length(entry) <= screen.width:
            below[-1] += [gap(_GUTTER), *entry]
        else:
            below.append(entry)
        below += rest
    return below
