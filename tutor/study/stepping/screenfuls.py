"""A page cut into screenfuls."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tutor.render.terminal.page import blocks_lines
from tutor.render.terminal.screen import Line, Screen
from tutor.working.blocks import Block
from tutor.working.pages import belongs_with

# The lines that a heading takes.
HEADING = 2


def passages(blocks: Sequence[Block], screen: Screen) -> Iterator[list[Line]]:
    """The blocks as runs of lines, each best kept on one screen."""
    groups: list[list[Block]] = []
    for block in blocks:
        if groups and belongs_with(groups[-1][-1], block):
            groups[-1].append(block)
        else:
            groups.append([block])
    for n, group in enumerate(groups):
        # A picture takes the height that it is given, and the first run shares it with the heading.
        room = screen.height - (0 if n else HEADING)
        lines = list(blocks_lines(group, screen._replace(height=room)))
        yield from [lines] if len(lines) <= screen.height - HEADING else _paragraphs(lines)


def _paragraphs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each ends in a blank line."""
    yield from ([*run, []] for filled, run in groupby(lines, bool) if filled)


def screenfuls(heading: list[Line], runs: Iterable[list[Line]], height: int) -> list[list[Line]]:
    """Breaks come between runs, unless one is too tall for what a new screen would give it."""
    made = [list(heading)]
    for n, run in enumerate(runs):
        if n and len(made[-1]) + len(run) > height:
            made.append([])
        for line in run:
            # The last line is kept for the blank that ends a run.
            if line and len(made[-1]) >= height - 1:
                made.append([])
            made[-1].append(line)
    return [part for part in made if any(part)]
