"""The axes of a figure, each with its ticks, its grid lines and its title."""

import numpy as np

from tutor.render.layout.ticks import ticks, tidy_steps

from .canvas import LETTER, LINE, Canvas, text_width

# In points: the length of a tick, from the axis to its labels, and the least between two ticks.
TICK, GAP, APART = 3.5, 7, 22
AXIS = {"color": "#555555", "linewidth": 0.8}
# A grid line that would cover the other axis is left out.
_GRID = {"color": "#e6e6e6", "linewidth": 0.6}


def x_axis(canvas: Canvas, title: str, whole: bool = False) -> None:
    width, height = canvas.size
    labels = _labels(canvas, 0, whole)
    _strokes(canvas, [[(x, 0), (x, height)] for x in labels if x > 1], _GRID)
    _strokes(canvas, [[(0, 0), (width, 0)], *([(x, 0), (x, -TICK)] for x in labels)], AXIS)
    for x, label in labels.items():
        canvas.text((x, -GAP - LINE / 2 + 1), label)
    canvas.text((width / 2, -GAP - 1.8 * LINE), title)


def y_axis(canvas: Canvas, title: str, whole: bool = False) -> None:
    width, height = canvas.size
    labels = _labels(canvas, 1, whole)
    _strokes(canvas, [[(0, y), (width, y)] for y in labels if y > 1], _GRID)
    _strokes(canvas, [[(0, 0), (0, height)], *([(0, y), (-TICK, y)] for y in labels)], AXIS)
    for y, label in labels.items():
        canvas.text((-GAP, y), label, align="right")
    widest = max(map(text_width, labels.values()), default=0)
    canvas.text((-GAP - widest - 0.9 * LINE, height / 2), title, turned=True)


def _labels(canvas: Canvas, axis: int, whole: bool) -> dict[float, str]:
    """By place: as close as they can stand, and only at `whole` numbers if so asked."""
    low, high = sorted((canvas.low[axis], canvas.high[axis]))
    unit = (high - low) / canvas.size[axis]
    for step in tidy_steps(max(APART * unit, 1 if whole else 0)):
        marks = ticks(low, high, step)
        widest = max((len(label) for _, label in marks), default=0)
        if axis == 1 or (widest + 2) * LETTER <= step / unit:
            break
    return {canvas.place((value, value))[axis]: label for value, label in marks}


def _strokes(
    canvas: Canvas, ends: list[list[tuple[float, float]]], look: dict[str, object]
) -> None:
    """Many short lines are quicker as one, which NaN breaks."""
    places = [place for pair in ends for place in (*pair, (np.nan, np.nan))]
    canvas.line(np.reshape(places, (-1, 2)), **look)
