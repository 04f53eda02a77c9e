"""A document cut into pages, one for each step: to step through, or to show as slides."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .blocks import Block, Lines, Table, posed_tables
from .entries import Clusters, Entry, Groups, Labels, Points
from .prose import Text, say
from .trace import Document, Step
from .view import HAND_SIZE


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


def belongs_with(before: Block, block: Block) -> bool:
    """Whether a page had better not end between the two."""
    if isinstance(block, Text) and (block.indent or block.role == "bullet"):
        return True
    if isinstance(before, Text):
        return before.role == "heading" or before.parts[-1:] == (":",) or isinstance(block, Lines)
    return isinstance(before, Lines) and isinstance(block, Lines)
