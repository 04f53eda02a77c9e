"""What a terminal can show: its width, its characters and its colours."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len

from tutor.render.palette import SIGN_TINTS, TERMINAL_TINTS, tint_number
from tutor.render.spelling import printable
from tutor.working.numbers import Notation

# Some text and its Rich style; "" is none.
Span: TypeAlias = tuple[str, str]
Line: TypeAlias = list[Span]

THEME = {
    "heading": "bold",
    "frame": "color(244)",
    "note": "italic",
    "code": "bold",
    "pick": "bold",
    "tie": "color(136)",
    **{role: f"color({TERMINAL_TINTS[tint]})" for role, tint in SIGN_TINTS.items()},
}


def _spellings(signs: str, words: str) -> dict[str, str]:
    return dict(zip(signs, words.split(), strict=True))


_TO_ASCII = str.maketrans(
    {
        **_spellings("÷−–—·×‖′…≤≥≠≈±∞", "/ - - - * * || ' ... <= >= != ~ +/- inf"),
        **_spellings("◂✓✗↳•→←↑↓∈²³√", "< ok X -> * -> <- ^ v in ^2 ^3 sqrt"),
        **_spellings("¬½⟨⟩∅∂ŷȳ\u0304", "~ 1/2 < > null d y_hat y_bar _bar"),
        **_spellings("αβγδεηθλμ", "alpha beta gamma delta eps eta theta lambda mu"),
        **_spellings("ξπρστφΦ", "xi pi rho sigma tau phi Phi"),
        **dict(zip("ΔΣΠ", ["Delta ", "sum ", "product "])),
        **dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789")),
        **dict(zip("─│╭╮╰╯┌┐└┘├┤┬┴┼╌┆⎡⎢⎣⎤⎥⎦", "-|+++++++++++++-:[[[]]]")),
    }
)


class Screen(NamedTuple):
    width: int = 80
    unicode: bool = True
    notation: Notation = Notation()
    height: int = 24

    def span(self, text: str, style: str = "") -> Span:
        """Text that this screen can take, and that cannot steer the terminal."""
        text = printable(text)
        if not self.unicode:
            text = text.replace(" · ", " - ").translate(_TO_ASCII)
        return text, style

    def narrowed(self, by: int) -> "Screen":
        return self._replace(width=max(self.width - by, 12))


def tint_style(tint: int | None, style: str = "") -> str:
    """The style, in the colour of a cluster or class."""
    number = tint_number(tint)
    return style if number is None else f"{style} color({TERMINAL_TINTS[number]})".strip()


def text_of(line: Iterable[Span]) -> str:
    return "".join([text for text, _ in line])


def length(line: Iterable[Span]) -> int:
    """In columns of the screen. A Chinese character takes two."""
    text = text_of(line)
    return len(text) if text.isascii() else cell_len(text)


def gap(width: int) -> Span:
    return " " * width, ""


def padded(line: Line, width: int, right: bool = False) -> Line:
    space = gap(width - length(line))
    return [space, *line] if right else [*line, space]


def indented(lines: Iterable[Line], by: int) -> list[Line]:
    return [[gap(by), *line] if line else [] for line in lines]
