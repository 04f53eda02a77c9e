"""A figure of a known size, and what is drawn on every kind alike. Sizes are in points."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox, BboxTransformFrom, TransformedBbox
from numpy.typing import ArrayLike

from tutor.render.chart import ticks, tidy_steps
from tutor.render.palette import TINTS, printable, tint_number
from tutor.working.arrays import Floats

INK = "#222222"
# The width of a letter, and the height of a line.
LETTER, LINE = 5.6, 10.0
LONGEST_NAME = 40
XY: TypeAlias = Sequence[float] | Floats


class Canvas:
    """The view from `low` to `high` fills it. Its edges move out round the labels when it is saved.

    It has no `Axes` of matplotlib's, which take as long as all the rest of a figure.
    """

    def __init__(self, size: XY, low: XY, high: XY) -> None:
        self.size, self.low, self.high = size, low, high
        self.figure = Figure((size[0] / 72, size[1] / 72), dpi=72)
        # When it is trimmed, the whole view stays.
        self.figure.add_artist(Rectangle((0, 0), 1, 1, fill=False, linewidth=0))
        self.shares = self.figure.transFigure
        self.data = BboxTransformFrom(Bbox.from_extents(*low, *high)) + self.shares

    def line(self, xs: ArrayLike, ys: ArrayLike, clipped: bool = True, **look: Any) -> None:
        line = Line2D(xs, ys, transform=self.data, in_layout=not clipped, **look)
        if clipped:
            line.set_clip_box(TransformedBbox(Bbox.unit(), self.shares))
        self.figure.add_artist(line)

    def text(self, x: float, y: float, words: str, **look: Any) -> Text:
        text = Text(x, y, words, **{"transform": self.data, **look})
        self.figure.add_artist(text)
        return text

    def annotate(self, words: str, point: Any, start: Any, **look: Any) -> None:
        self.figure.add_artist(Annotation(words, point, start, self.data, **look))

    def rule(
        self, side: int, marks: tuple[Sequence[float], Sequence[str]], title: str = "", **look: Any
    ) -> list[Text]:
        """The x (0) or y (1) axis, with its grid. Gives the labels: with a `look`, unticked."""
        size, low, high = self.size, self.low[side], self.high[side]
        places = [(value - low) / (high - low) for value in marks[0]]

        def at(along: float, out: float) -> tuple[float, float]:
            return (-out / size[0], along) if side else (along, -out / size[1])

        def stroke(ends: list[tuple[float, float]], **style: Any) -> None:
            path = Path(ends, [Path.MOVETO, Path.LINETO] * (len(ends) // 2))
            self.figure.add_artist(PathPatch(path, **style))

        ticked = [] if look else places
        if ticked:
            grid = [at(place, out) for place in ticked for out in (0, -size[1 - side])]
            stroke(grid, color="#e6e6e6", linewidth=0.6, zorder=0, in_layout=False)
        dashes = [at(place, out) for place in ticked for out in (0, 3.5)]
        stroke([at(0, 0), at(1, 0), *dashes], color="#555555", linewidth=0.8)
        look |= {"ha": "right", "va": "center_baseline"} if side else {"ha": "center", "va": "top"}
        look["transform"] = self.shares
        if title:
            out = 11 + (max(map(len, marks[1]), default=0) * LETTER if side else LINE)
            self.text(*at(0.5, out), title, rotation=90 * side, **look)
        return [self.text(*at(place, 7), label, **look) for place, label in zip(places, marks[1])]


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
