"""What a terminal can show: its width, its characters and its colours."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len

from tutor.working.numbers import Notation

# Some text and its Rich style; "" is none.
Span: TypeAlias = tuple[str, str]
Line: TypeAlias = list[Span]

# Middle tones, which read on light and on dark backgrounds.
TINTS = tuple(f"color({n})" for n in (33, 166, 35, 163, 37, 136, 99, 160))
THEME = {
    "heading": "bold",
    "frame": "color(244)",
    "note": "italic",
    "code": "bold",
    "pick": "bold",
    "tie": "color(136)",
    "right": "color(35)",
    "carried": "color(136)",
    "wrong": "color(160)",
}
_IN_ASCII = {
    **dict(
        zip(
            "÷−–—·×‖′…≤≥≠≈±∞",
            ["/", "-", "-", "-", "*", "*", "||", "'", "...", "<=", ">=", "!=", "~", "+/-", "inf"],
        )
    ),
    **dict(zip("─│╭╮╰╯┌┐└┘├┤┬┴┼╌┆⎡⎢⎣⎤⎥⎦", "-|+++++++++++++-:[[[]]]")),
    **dict(
        zip("◂✓✗↳•→←↓∈²³√", ["<", "ok", "X", "->", "*", "->", "<-", "v", "in", "^2", "^3", "sqrt"])
    ),
    **dict(
        zip("αβγδεηθλμ", ["alpha", "beta", "gamma", "delta", "eps", "eta", "theta", "lambda", "mu"])
    ),
    **dict(zip("ξπρσφΔΦ", ["xi", "pi", "rho", "sigma", "phi", "Delta ", "Phi"])),
    "Σ": "sum ",
    "Π": "product ",
    "¬": "~",
    "½": "1/2",
    **dict(zip("⟨⟩∅", ["<", ">", "null"])),
    "τ": "tau",
    "↑": "^",
    "∂": "d",
    "ŷ": "y_hat",
    "ȳ": "y_bar",
    "\u0304": "_bar",
    **{small: str(n) for n, small in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_TO_ASCII = str.maketrans(_IN_ASCII)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Screen(NamedTuple):
    width: int = 80
    unicode: bool = True
    notation: Notation = Notation()
    height: int = 24

    def span(self, text: str, style: str = "") -> Span:
        """Text that this screen can take, and that cannot steer the terminal."""
        if not text.isprintable():
            text = _CONTROL.sub(" ", text)
        if not self.unicode:
            text = text.replace(" · ", " - ").translate(_TO_ASCII)
        return text, style

    def narrowed(self, by: int) -> "Screen":
        return self._replace(width=max(self.width - by, 12))


def tint_style(tint: int | None) -> str:
    return "" if tint is None or tint < 0 else TINTS[tint % len(TINTS)]


def length(line: Iterable[Span]) -> int:
    text = "".join([text for text, _ in line])
    return len(text) if text.isascii() else cell_len(text)


def gap(width: int) -> Span:
    return " " * width, ""


def padded(line: Line, width: int, right: bool = False) -> Line:
    space = gap(width - length(line))
    return [space, *line] if right else [*line, space]


def indented(lines: Iterable[Line], by: int) -> list[Line]:
    return [[gap(by), *line] if line else [] for line in lines]
