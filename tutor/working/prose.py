"""Sentences with formulas and users' text in them.

    say("# is nearest, at $d = #$. See `k`.", name, 1.41)

`#` is a hole, `$...$` a formula template, and backticks mark a key or a command. Only the template
is read for those signs: a str in a hole stays text whatever it holds. `<<...>>` is a hint about
tutor's own keys or options, which a screen shows and a handout leaves out.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from .formula import Formula, formula, math

Role: TypeAlias = Literal["plain", "heading", "bullet", "note", "tie", "right", "carried", "wrong"]


class Code(NamedTuple):
    """A key or a command."""

    text: str


class Hint(NamedTuple):
    text: "Text"


Part: TypeAlias = str | Code | Hint | Formula


class Text(NamedTuple):
    """A paragraph, or a phrase to put in one. `indent` nests it under the paragraph before.

    `marks`, such as "3 marks", stands in square brackets at the right margin of its last line.
    """

    parts: tuple[Part, ...]
    role: Role = "plain"
    indent: int = 0
    marks: str = ""

    def without_hints(self) -> "Text":
        return self._replace(parts=tuple(p for p in self.parts if not isinstance(p, Hint)))


_PIECE = re.compile(r"(<<.+?>>|\$[^$]+\$|`[^`]+`|#)")


def say(template: str, *values: Any, role: Role = "plain", indent: int = 0) -> Text:
    holes = iter(values)
    parts: list[Part] = []
    for position, piece in enumerate(_PIECE.split(template)):
        if position % 2 == 0 or (piece == "#" and not values):
            parts.append(piece)
        elif piece == "#":
            parts += _parts(next(holes))
        elif piece[0] == "<":
            parts.append(Hint(say(piece[2:-2], *(next(holes) for _ in range(piece.count("#"))))))
        elif piece[0] == "$":
            parts.append(math(piece[1:-1], *(next(holes) for _ in range(piece.count("#")))))
        else:
            parts.append(Code(re.sub("#", lambda _: str(next(holes)), piece[1:-1])))
    return Text(tuple(part for part in parts if part != ""), role, indent)


def _parts(value: Any) -> Iterator[Part]:
    if isinstance(value, Text):
        yield from value.parts
    else:
        yield value if isinstance(value, str | Code) else formula(value, "result")


def phrase(value: Any) -> Text:
    """Whatever can fill a hole, as text."""
    return value if isinstance(value, Text) else Text(tuple(_parts(value)))


def listed(items: Sequence[Any], last: str = "and", most: int = 8) -> Text:
    """a, b and c; past `most`, a, b, c and 20 more."""
    if len(items) > most:
        items = [*items[:3], f"{len(items) - 3:,} more"]
    parts: list[Part] = []
    for position, item in enumerate(items):
        if position:
            parts.append(f" {last} " if position == len(items) - 1 else ", ")
        parts += _parts(item)
    return Text(tuple(parts))


def separated(sign: str, items: Sequence[Any]) -> Text:
    """Every item, with a sign such as ", " between each and the next."""
    return say(sign.join("#" * len(items)), *items)


def counted(count: int, noun: str, plural: str = "") -> str:
    """1 point, 3 points."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
