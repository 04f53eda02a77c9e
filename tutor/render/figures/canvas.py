"""What a figure is drawn on. Places and sizes are in points, from the view's lower left corner.

It holds matplotlib's artists, but no `Axes`, and for SVG no `Figure`. To load those and lay them
out would take a third of the time of a handout.
"""

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from tutor.render.palette import TINTS, tint_number
from tutor.render.spelling import printable
from tutor.working.arrays import Floats

INK = "#222222"
# The size of the type, the usual width of a letter, and the height of a line.
FONT, LETTER, LINE = 9.0, 5.6, 10.0
LONGEST_NAME = 40
_MARGIN = 7
# How much of a label comes before its place.
_BEFORE = {"left": 0, "center": 0.5, "right": 1}

XY: TypeAlias = Sequence[float] | Floats


class Canvas:
    """A view of the data from `low` to `high`. What is drawn later covers what was drawn before."""

    def __init__(self, size: XY, low: XY, high: XY) -> None:
        self.size, self.low, self.high = np.array(size), np.array(low), np.array(high)
        self._artists: list[Artist] = []
        self._shown: list[XY] = [(0, 0), size]

    def place(self, data: ArrayLike) -> Floats:
        """Where a point of the data stands, or each of several."""
        places: Floats = (np.asarray(data) - self.low) / (self.high - self.low) * self.size
        return places

    def add(self, artist: Artist) -> None:
        self._artists.append(artist)

    def include(self, *places: XY) -> None:
        """Make the file large enough to show these, which may lie outside the view."""
        self._shown += places

    def line(self, places: ArrayLike, **look: Any) -> None:
        xs, ys = np.transpose(places)
        self.add(Line2D(xs, ys, **look))

    def arrow(self, start: XY, end: XY, arrowstyle: str = "-|>", **look: Any) -> FancyArrowPatch:
        ends = (start[0], start[1]), (end[0], end[1])
        arrow = FancyArrowPatch(*ends, arrowstyle=arrowstyle, mutation_scale=FONT, **look)
        self.add(arrow)
        return arrow

    def text(
        self,
        at: XY,
        words: str,
        ink: str = INK,
        size: float = FONT,
        align: Literal["left", "center", "right"] = "center",
        turned: bool = False,
    ) -> None:
        """One line, halfway up whose letters is `at`. If `turned`, it reads upwards."""
        along, up = np.array([(0, 1), (-1, 0)] if turned else [(1, 0), (0, 1)])
        width = text_width(words, size)
        anchor = at - up * size * 0.35
        start = anchor - along * width * _BEFORE[align]
        look = {"color": ink, "size": size, "ha": align, "rotation": 90 * turned}
        self.add(_Label(words, anchor, start, **look))
        self.include(start - up * size * 0.25, start + along * width + up * size * 0.8)

    def svg(self) -> bytes:
        (width, height), artists = self._finished()
        file = io.StringIO()
        # Without a date, the same problem gives the same bytes.
        metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
        renderer: Any = RendererSVG(width, height, file, metadata=metadata)  # type: ignore[no-untyped-call]
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
        return file.getvalue().encode()

    def pdf(self) -> bytes:
        from matplotlib.figure import Figure

        (width, height), artists = self._finished()
        figure = Figure((width / 72, height / 72), dpi=72)
        for order, artist in enumerate(artists):
            artist.set_zorder(order)
            figure.add_artist(artist)
        file = io.BytesIO()
        figure.savefig(file, format="pdf", metadata=dict.fromkeys(["CreationDate", "Creator"]))
        return file.getvalue()

    def _finished(self) -> tuple[XY, list[Artist]]:
        """The size of the file, and the artists moved into it, on a white ground."""
        shown = np.array(self._shown)
        left, bottom = shown.min(axis=0) - _MARGIN
        width, height = np.ptp(shown, axis=0) + 2 * _MARGIN
        ground = Rectangle((left, bottom), width, height, color="white", linewidth=0)
        artists = [ground, *self._artists]
        shift = Affine2D().translate(-left, -bottom)
        for artist in artists:
            artist.set_transform(shift)
        return (width, height), artists


class _Label(Text):
    """A `Text` that is told where its baseline starts, and so needs no `Figure` to lay it out.

    SVG aligns it on the `anchor`, so that it stays in place in another font.
    """

    def __init__(self, words: str, anchor: Floats, start: Floats, **look: Any) -> None:
        super().__init__(anchor[0], anchor[1], words, rotation_mode="anchor", **look)
        self.start = start

    def draw(self, renderer: RendererBase) -> None:
        x, y = self.get_transform().transform(self.start)
        if renderer.flipy():
            y = renderer.get_canvas_width_height()[1] - y
        pen = renderer.new_gc()
        pen.set_foreground(self.get_color())
        font, angle = self.get_fontproperties(), self.get_rotation()
        renderer.draw_text(pen, x, y, self.get_text(), font, angle, mtext=self)
        pen.restore()


@lru_cache(maxsize=1024)
def text_width(words: str, size: float = FONT) -> float:
    return text_to_path.get_text_width_height_descent(words, FontProperties(size=size), False)[0]


def colour(tint: int | None) -> str:
    number = tint_number(tint)
    return INK if number is None else f"#{TINTS[number]}"


def shortened(name: str) -> str:
    """A very long name keeps both its ends."""
    half = LONGEST_NAME // 2
    return printable(name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}")
