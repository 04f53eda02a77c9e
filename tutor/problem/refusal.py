"""Bad input: where it is, what is wrong with it, and how to put it right."""

import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from .limits import MOST_FAULTS

WIDTH = 79
_UNPRINTABLE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


class Place(NamedTuple):
    """`line` counts from 1 (0 if unknown). `column` is an index into `source`, the line's text."""

    file: str = ""
    line: int = 0
    column: int = 0
    length: int = 0
    source: str = ""


class Fault(NamedTuple):
    """`cause` follows the place, so it starts in lower case. `fix` is a sentence."""

    cause: str
    fix: str = ""
    place: Place | None = None

    def __str__(self) -> str:
        return self.wrapped(sys.maxsize)

    def wrapped(self, width: int) -> str:
        import textwrap

        place = self.place or Place()
        where = ", ".join(filter(None, [place.file, f"line {place.line}" if place.line else ""]))
        words = f"{where}: {self.cause}" if where else self.cause[:1].upper() + self.cause[1:]
        # Text in backticks is to be typed, so it stays on one line.
        unbroken = r"`[^`\n]{,60}`|line \d+"
        words = re.sub(unbroken, lambda m: m[0].replace(" ", "\0"), _safe(f"{words} {self.fix}"))
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        lines = []
        for paragraph in words.split("\n"):
            lines += [line.replace("\0", " ") for line in wrapper.wrap(paragraph)]
            wrapper.subsequent_indent = "  "  # Later paragraphs are the items of a list.
        return "\n".join([*lines, *_excerpt(place)])


class Refusal(Exception):
    """Input that cannot be used. `str(refusal)` is the whole message."""

    def __init__(self, cause: str, fix: str = "", place: Place | None = None) -> None:
        super().__init__(cause, fix, place)
        self.faults = [Fault(cause, fix, place)]

    @classmethod
    def of(cls, faults: Iterable[Fault]) -> "Refusal":
        """Several mistakes, reported together in the order of their lines."""
        found = sorted(dict.fromkeys(faults), key=lambda fault: (fault.place or Place()).line)
        refusal = cls(*found[0])
        refusal.faults = found
        return refusal

    @property
    def reason(self) -> str:
        """The first cause and its fix, on one line and without the place."""
        return " ".join(str(self.faults[0]._replace(place=None)).split())

    def __str__(self) -> str:
        return self.wrapped(sys.maxsize)

    def wrapped(self, width: int) -> str:
        more = ["There are more mistakes after these."] if self.faults[MOST_FAULTS:] else []
        return "\n\n".join([*(fault.wrapped(width) for fault in self.faults[:MOST_FAULTS]), *more])


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """ "Did you mean `linkage`?", or nothing if no known word is near."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    near = get_close_matches(word[:100].casefold(), spellings, n=1)
    return f"Did you mean `{spellings[near[0]]}`?" if near else ""


def quoted(text: str) -> str:
    """The user's text, short enough for a message."""
    text = " ".join(text[:200].split())
    return f"`{text}`" if len(text) <= 40 else f"`{text[:37]}...`"


def listed(names: Iterable[str], last: str = "and", most: int = 12) -> str:
    """A list in the words of the working, as plain text, with long names cut short."""
    from tutor.working import prose

    return "".join(map(str, prose.listed([name[:40] for name in names], last, most).parts))


def _safe(text: str) -> str:
    return re.sub(_UNPRINTABLE, "?", text.replace("\t", " ")).rstrip()


def _excerpt(place: Place) -> list[str]:
    """The line, clipped round the place, and carets under it."""
    if not place.source.strip():
        return []
    gutter = f"  {place.line or ''} │ "
    room = WIDTH - len(gutter) - 6
    start = 0 if place.column + min(place.length, 20) < room else max(0, place.column - room // 2)
    before = "..." * (start > 0) + place.source[start : place.column]
    marked = place.source[place.column : min(place.column + place.length, start + room)]
    after = place.source[place.column + len(marked) : start + room]
    line = gutter + _safe(before + marked + after) + "..." * (len(place.source) > start + room)
    carets = " " * (len(gutter) + _width(before)) + "^" * max(1, _width(marked))
    return [line, carets] if place.length else [line]


def _width(text: str) -> int:
    from unicodedata import combining, east_asian_width

    return sum(2 if east_asian_width(c) in "WF" else not combining(c) for c in text)
