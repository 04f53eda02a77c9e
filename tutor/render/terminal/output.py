"""Writing lines: as plain text, or in colour."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, islice
from typing import TYPE_CHECKING

from tutor.working.blocks import Block
from tutor.working.numbers import Notation
from tutor.working.trace import Document

from .page import blocks_lines, document_lines
from .screen import Line, Screen, text_of

if TYPE_CHECKING:
    from rich.console import Console
    from rich.segment import Segment
    from rich.style import Style

# Lines longer than this are hard to read, however wide the window.
WIDEST = 120


def as_text(lines: Iterable[Line]) -> str:
    return "".join(text_of(line).rstrip() + "\n" for line in lines)


def in_colour(lines: Iterable[Line]) -> str:
    """With the escape codes of a terminal that has 256 colours."""
    return "".join(style.render(text) if style else text for text, style in _styled(lines))


def segments(lines: Iterable[Line]) -> Iterator["Segment"]:
    """For a Rich console."""
    from rich.segment import Segment

    return (Segment(text, style) for text, style in _styled(lines))


def _styled(lines: Iterable[Line]) -> Iterator[tuple[str, "Style | None"]]:
    """Each run of text in one style, and each line's end."""
    from rich.style import Style

    for line in lines:
        for style, spans in groupby(_trimmed(line), lambda span: span[1]):
            yield text_of(spans), Style.parse(style) if style else None
        yield "\n", None


def _trimmed(line: Line) -> Line:
    line = list(line)
    while line and not line[-1][0].strip():
        line.pop()
    return [*line[:-1], (line[-1][0].rstrip(), line[-1][1])] if line else []


class Terminal:
    """Standard output or a Rich console, and the screen that it has just now.

    A console takes a tenth of a command to load, so a pipe, a file or the usual kind of terminal
    is written to directly. For any other terminal, the console knows what it can show.
    """

    def __init__(self, console: "Console | None" = None) -> None:
        self._given = console
        self._plain = not (console or sys.stdout.isatty() or os.environ.get("FORCE_COLOR"))
        is_usual = os.environ.get("TERM", "").endswith("256color") and "NO_COLOR" not in os.environ
        self._direct = self._plain or (is_usual and not console)

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console

        return self._given or Console()

    def screen(self, notation: Notation | None = None) -> Screen:
        if self._direct:
            (width, height), encoding = shutil.get_terminal_size(), sys.stdout.encoding or "utf-8"
        else:
            (width, height), encoding = self.console.size, self.console.encoding
        unicode = encoding.lower().startswith("utf")
        return Screen(max(24, min(width, WIDEST)), unicode, notation or Notation(), height)

    def write(self, lines: Iterable[Line]) -> None:
        lines = iter(lines)
        while batch := list(islice(lines, 500)):
            if self._direct:
                print(as_text(batch) if self._plain else in_colour(batch), end="", flush=True)
            else:
                from rich.segment import Segments

                self.console.print(Segments(segments(batch)), end="", crop=False)

    def show(self, document: Document) -> None:
        self.write(document_lines(document, self.screen()))

    def say(self, *blocks: Block, notation: Notation | None = None) -> None:
        self.write(blocks_lines(blocks, self.screen(notation)))
