"""Axes of a known size, and what plots and dendrograms draw on them alike. Sizes are in points."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from tutor.render.chart import ticks, tidy_steps
from tutor.render.palette import TINTS, printable, tint_number

INK = "#222222"
# The width of a letter, and the height of a line.
LETTER, LINE = 5.6, 10.0
LONGEST_NAME = 40


def canvas(width: float, height: float) -> tuple[Figure, Axes]:
    """The axes fill the figure; its edges move out to take in the labels when it is saved."""
    figure = Figure((width / 72, height / 72), dpi=72)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    return figure, axes


def rule(
    axes: Axes,
    side: int,
    marks: tuple[Sequence[float], Sequence[str]],
    title: str = "",
    **look: Any,
) -> list[Text]:
    """The x (0) or y (1) axis, with its grid. Gives the labels; with a `look` they have no ticks.

    matplotlib's own axes take as long to draw as all the rest of a figure.
    """
    size = axes.bbox.size
    low, high = axes.viewLim.get_points()[:, side]
    places = [(value - low) / (high - low) for value in marks[0]]

    def at(along: float, out: float) -> tuple[float, float]:
        return (-out / size[0], along) if side else (along, -out / size[1])

    def stroke(ends: list[tuple[float, float]], **style: Any) -> None:
        path = Path(ends, [Path.MOVETO, Path.LINETO] * (len(ends) // 2))
        axes.add_artist(PathPatch(path, transform=axes.transAxes, clip_on=False, **style))

    ticked = [] if look else places
    if ticked:
        grid = [at(place, out) for place in ticked for out in (0, -size[1 - side])]
        stroke(grid, color="#e6e6e6", linewidth=0.6, zorder=0)
    dashes = [at(place, out) for place in ticked for out in (0, 3.5)]
    stroke([at(0, 0), at(1, 0), *dashes], color="#555555", linewidth=0.8)
    look |= {"ha": "right", "va": "center_baseline"} if side else {"ha": "center", "va": "top"}
    write = partial(axes.text, transform=axes.transAxes)
    if title:
        out = 11 + (max(map(len, marks[1]), default=0) * LETTER if side else LINE)
        write(*at(0.5, out), title, rotation=90 * side, **look)
    return [write(*at(place, 7), label, **look) for place, label in zip(places, marks[1])]


def colour(tint: int | None) -> str:
    number = tint_number(tint)
    return INK if number is None else f"#{TINTS[number]}"


def named(text: str) -> str:
    """A very long name keeps both its ends."""
    half = LONGEST_NAME // 2
    return printable(text if len(text) <= LONGEST_NAME else f"{text[:half]}…{text[1 - half :]}")


def scale(
    low: float, high: float, length: float, across: bool, whole: bool = False
) -> tuple[list[float], list[str]]:
    """Tidy ticks, as close as their labels allow, and only at `whole` numbers if so asked."""
    for step in tidy_steps(max((high - low) * 22 / length, whole)):
        marks = ticks(low, high, step)
        widest = max((len(label) for _, label in marks), default=0)
        if not across or (widest + 2) * LETTER <= step / (high - low) * length:
            break
    return [value for value, _ in marks], [label for _, label in marks]
