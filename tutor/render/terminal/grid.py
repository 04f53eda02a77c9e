"""The inside of a plot: lines, then markers over them, then labels where there is room."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from tutor.render.layout.contours import polylines
from tutor.render.layout.plot import ON_TOP
from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Dots, Path

from .ruler import TALL, Ruler
from .screen import THEME, Line, Screen, Span, length, tint_style

# A column, and a row counted from the bottom.
Spot: TypeAlias = tuple[int, int]
# A dashed line keeps one dot in this many. Dashes as such look solid on a slant.
DOTTED = 3
# A braille character is the blank one plus a bit for each dot. These go by column, from the bottom.
_BRAILLE_BLANK = 0x2800
_BRAILLE_DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))


class Glyphs(NamedTuple):
    """`shapes` go by tint. `hollow` ones stand for ringed points where brackets do not fit."""

    shapes: str
    hollow: str
    others: dict[str, str]
    arrows: str
    strokes: dict[str, str]


UNICODE = Glyphs(
    "●▲■◆▼◗◢▰",
    "○△□◇▽◊◿▱",
    {"centre": "✚", "query": "★", "noise": "×", "mixed": "&"},
    "→↗↑↖←↙↓↘",
    {"solid": "⠒⠒⠒", "dashed": "⠂⠐ ", "arrow": "⠒⠒→"},
)
ASCII = Glyphs(
    "oxswzucn",
    "OXSWZUCN",
    {"centre": "+", "query": "?", "noise": "*", "mixed": "&"},
    ">>^<<<v>",
    {"solid": "---", "dashed": "...", "arrow": "-->"},
)


class Grid:
    def __init__(self, across: Ruler, up: Ruler, screen: Screen, flat: bool) -> None:
        """A `flat` grid is a number line."""
        self.across, self.up, self.screen, self.flat = across, up, screen, flat
        self.glyphs = UNICODE if screen.unicode else ASCII
        self.brackets = True
        self.mixed = False
        self.unlabelled: list[str] = []
        self._lines: dict[Spot, Span] = {}
        self._text: dict[Spot, Span] = {}

    def rows(self) -> list[Line]:
        """From the bottom."""
        cells = self._lines | self._text
        return [
            [cells.get((column, row), (" ", "")) for column in range(self.across.cells)]
            for row in range(self.up.cells)
        ]

    def _placed(self, points: Floats) -> Floats:
        return np.column_stack([self.across.place(points[:, 0]), self.up.place(points[:, 1])])

    def _holds(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.across.cells and 0 <= spot[1] < self.up.cells

    def draw(self, layers: Sequence[Path | Contour]) -> None:
        low, high = np.array([self.across.ends, self.up.ends]).T
        drawn = [(x, self._placed(line)) for x in layers for line in polylines(x, low, high)]
        if self.screen.unicode:
            self._in_braille(drawn)
        else:
            self._in_ascii(drawn)
        for layer, line in drawn:
            if layer.stroke == "arrow":
                self._arrowhead(line, tint_style(layer.tint))

    def _in_braille(self, drawn: list[tuple[Path | Contour, Floats]]) -> None:
        """Each cell has two columns of four dots."""
        codes: dict[Spot, int] = {}
        for layer, line in drawn:
            style = tint_style(layer.tint)
            dots = _spots(_unit_steps(line * (2, 4)))
            for x, y in dots[:: DOTTED if layer.stroke == "dashed" else 1]:
                cell = x // 2, y // 4
                codes[cell] = codes.get(cell, _BRAILLE_BLANK) | _BRAILLE_DOTS[x % 2][y % 4]
                self._lines[cell] = chr(codes[cell]), style

    def _in_ascii(self, drawn: list[tuple[Path | Contour, Floats]]) -> None:
        for layer, line in drawn:
            cells = _unit_steps(line)
            moves = np.gradient(cells, axis=0) if len(cells) > 1 else np.zeros((1, 2))
            for spot, move in zip(_spots(cells), moves):
                sign = "." if layer.stroke == "dashed" else "-/|\\"[_heading(np.asarray(move)) % 4]
                self._lines[spot] = sign, tint_style(layer.tint)

    def _arrowhead(self, line: Floats, style: str) -> None:
        """In the last cell before the end, where a marker will stand."""
        spots = list(dict.fromkeys(_spots(_unit_steps(line))))
        if len(spots) > 1:
            self._lines[spots[-2]] = self.glyphs.arrows[_heading(line[-1] - line[-2])], style

    def marker(self, layer: Dots) -> Span:
        hollow = layer.marker == "ringed" and not self.brackets
        shapes = self.glyphs.hollow if hollow else self.glyphs.shapes
        sign = self.glyphs.others.get(layer.marker) or shapes[(layer.tint or 0) % len(shapes)]
        weight = THEME["pick"] if layer.marker not in ("point", "noise") else ""
        return sign, tint_style(layer.tint, weight)

    def mark(self, layers: Sequence[Dots]) -> None:
        """Points that share a cell share a marker and a label."""
        held: dict[Spot, list[Dots]] = {}
        names: dict[Spot, list[Span]] = {}
        for layer in layers:
            spots = _spots(self._placed(layer.points))
            for spot in dict.fromkeys(spots):
                held.setdefault(spot, []).append(layer)
            for spot, label in zip(spots, layer.labels):
                if label:
                    name = self.screen.span(label, tint_style(layer.tint))
                    names.setdefault(spot, []).append(name)
        ringed = [spot for spot, here in held.items() if any(x.marker == "ringed" for x in here)]
        sides = [(column + by, row) for column, row in ringed for by in (-1, 1)]
        # Brackets are used only if each has a cell to itself.
        self.brackets = len(set(sides) - set(held)) == len(sides)
        for spot, here in held.items():
            self._text[spot] = self._shared_marker(here)
        if self.brackets:
            for spot, sign in zip(sides, "()" * len(ringed)):
                self._text[spot] = sign, THEME["pick"]
        # How far from a marker its label must start.
        reach = {spot: 2 if self.brackets and spot in ringed else 1 for spot in names}
        # The points with least room choose first.
        for spot in sorted(names, key=lambda at: len(list(self._places(at, 2, reach[at])))):
            self._label(spot, list(dict.fromkeys(names[spot])), reach[spot])

    def _shared_marker(self, here: list[Dots]) -> Span:
        if found := [layer for layer in here if layer.marker in ON_TOP]:
            return self.marker(found[-1])
        if len({layer.tint for layer in here} - {None}) > 1:
            self.mixed = True
            return self.glyphs.others["mixed"], ""
        return self.marker(max(here, key=lambda x: (x.tint is not None, x.marker == "ringed")))

    def _label(self, spot: Spot, names: list[Span], reach: int) -> None:
        label = [span for name in names for span in ((",", ""), name)][1:]
        size = length(label)
        places = list(self._places(spot, size, reach))
        if not places:
            self.unlabelled += [name for name, _ in names]
            return
        _, (column, row) = min(places)
        for span in label:
            # A name is held by its first cell, and the others that it covers are left empty.
            for n in range(length([span])):
                self._text[column, row] = ("", "") if n else span
                column += 1

    def _places(self, spot: Spot, size: int, reach: int) -> Iterator[tuple[float, Spot]]:
        """Where a label could start, each with a cost: it should hide no line, and be near."""
        column, row = spot
        # An ASCII marker is a letter, which must not read as the start of its label.
        apart = reach if self.screen.unicode else 2
        beside = [(column + apart, row), (column - apart - size + 1, row)]
        shifts = ((size - 1) // 2, 0, size - 1, -1, size)
        over = [(column - shift, row + rise) for shift in shifts for rise in (1, -1)]
        own = {(column + by, row) for by in range(1 - reach, reach)}
        for rank, (x, y) in enumerate(over + beside if self.flat and not row else beside + over):
            cells = [(x + n, y) for n in range(size)]
            room = {(x - 1, y), *cells, (x + size, y)} - own
            if self._holds(cells[0]) and self._holds(cells[-1]) and room.isdisjoint(self._text):
                hidden = sum(cell in self._lines for cell in cells)
                near = sum((c, r + by) in self._text for c, r in cells for by in (-1, 1))
                yield rank + 4 * hidden + 2 * near * (y != row), (x, y)


def _spots(places: Floats) -> list[Spot]:
    return [(x, y) for x, y in np.floor(places).astype(int).tolist()]


def _unit_steps(line: Floats) -> Floats:
    """Points along the line, a step of one apart."""
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(line, axis=0)).max(axis=1))])
    steps = np.append(np.arange(along[-1]), along[-1])
    return np.column_stack([np.interp(steps, along, values) for values in line.T])


def _heading(move: Floats) -> int:
    """The nearest of the eight points of the compass, anticlockwise from east."""
    return round(math.atan2(move[1] * TALL, move[0]) / (math.pi / 4)) % 8
