"""A document cut into pages, one for each step, and a page cut into screenfuls."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tutor.render.terminal.output import as_text
from tutor.render.terminal.screen import Line
from tutor.working.blocks import Block, Table
from tutor.working.entries import Entry
from tutor.working.prose import Text, say
from tutor.working.trace import Document, Step


class Page(NamedTuple):
    """`title` gives no result away, as `heading` may. `place` is like "iteration 2"."""

    title: Text
    heading: Text
    place: str
    line: int
    blocks: Sequence[Block]
    entries: Sequence[Entry[Any]]

    @property
    def posed(self) -> list[Table]:
        return [b.unmarked() for b in self.blocks if isinstance(b, Table) and b.posed]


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
    return say("# · #", outer, inner) if inner.parts else outer


def screenfuls(lines: Iterable[Line], height: int) -> list[list[Line]]:
    """Breaks come at blank lines, unless a table or a list is taller than the screen by itself."""
    made: list[list[Line]] = [[]]
    for n, run in enumerate(_runs(lines)):
        # The first run is a heading, and one is never left alone on a screen.
        if n > 1 and len(made[-1]) + len(run) > height:
            made.append([])
        room = height - len(made[-1]) if len(run) > height + 1 else len(run)
        made[-1] += run[: max(room, 1)]
        rest = run[max(room, 1) :]
        made += [rest[start : start + height] for start in range(0, len(rest), height)]
    return [part for part in made if any(part)]


def _runs(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each ends in a blank line. One that ends in a colon goes on with what it introduces."""
    run: list[Line] = []
    for line in lines:
        run.append(line)
        if not line and not as_text(run[-2:]).rstrip().endswith(":"):
            yield run
            run = []
    if run:
        yield [*run, []]
