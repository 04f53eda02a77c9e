"""A document cut into pages, one for each step, and a page cut into screenfuls."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tutor.render.terminal.page import blocks_lines
from tutor.render.terminal.screen import Line, Screen
from tutor.working.blocks import Block, Lines, Table, posed_tables
from tutor.working.entries import Clusters, Entry, Groups, Labels, Points
from tutor.working.prose import Text, say
from tutor.working.trace import Document, Step
from tutor.working.view import HAND_SIZE

# The lines that a heading takes.
HEADING = 2


class Page(NamedTuple):
    """`title` gives no result away, as `heading` may. `place` is like "iteration 2"."""

    title: Text
    heading: Text
    place: str
    line: int
    blocks: Sequence[Block]
    entries: Sequence[Entry[Any]]

    @property
    def questions(self) -> list[Entry[Any]]:
        """The decisions to predict. Nobody can guess at rows that are not shown."""
        is_cut = any(isinstance(block, Table) and block.left_out for block in self.blocks)
        return [e for e in self.entries if e.predict and not is_cut and _rows_in(e) <= HAND_SIZE]

    @property
    def posed(self) -> list[Table]:
        return posed_tables(self.blocks)


def _rows_in(entry: Entry[Any]) -> int:
    return len(entry.rows.names) if isinstance(entry, Points | Clusters | Groups | Labels) else 1


def pages(document: Document) -> list[Page]:
    """A page for each step that shows something. What the others record goes with the next."""
    found: list[Page] = []
    waiting: list[Entry[Any]] = []
    for step in document.steps:
        for page in _pages(step._replace(title=_unnumbered(step.title)), None):
            waiting += page.entries
            if page.blocks:
                found.append(page._replace(entries=waiting))
                waiting = []
    return found


def _unnumbered(title: Text) -> Text:
    """Without "Step 2 · ", since pages are counted in another way."""
    numbered = title.parts[:1] == ("Step ",) and title.parts[2:3] == (" · ",)
    return Text(title.parts[3:]) if numbered else title


def _pages(step: Step, outer: Page | None) -> Iterator[Page]:
    page = Page(step.title, step.heading, step.key, step.line, step.blocks, step.entries)
    if outer:
        page = page._replace(
            title=_within(outer.title, step.title),
            heading=_within(outer.title, step.heading),
            place=", ".join(filter(None, [outer.place, step.key])),
            line=step.line or outer.line,
        )
    yield page
    for inner in step.steps:
        yield from _pages(inner, page)


def _within(outer: Text, inner: Text) -> Text:
    return say("# · #", outer, inner) if any(inner.parts) else outer


def passages(blocks: Sequence[Block], screen: Screen) -> Iterator[list[Line]]:
    """The blocks as runs of lines, each best kept on one screen."""
    groups: list[list[Block]] = []
    for block in blocks:
        if groups and _belongs_with(groups[-1][-1], block):
            groups[-1].append(block)
        else:
            groups.append([block])
    for n, group in enumerate(groups):
        # A picture takes the height that it is given, and the first run shares it with the heading.
        room = screen.height - (0 if n else HEADING)
        lines = list(blocks_lines(group, screen._replace(height=room)))
        yield from [lines] if len(lines) <= screen.height - HEADING else _paragraphs(lines)


def _belongs_with(before: Block, block: Block) -> bool:
    if isinstance(block, Text) and (block.indent or block.role == "bullet"):
        return True
    if isinstance(before, Text):
        return before.role == "heading" or before.parts[-1:] == (":",) or isinstance(block, Lines)
    return isinstance(before, Lines) and isinstance(block, Lines)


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
