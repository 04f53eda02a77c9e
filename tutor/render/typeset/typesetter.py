"""What the typeset formats share: the order of a document, and what is text and what is formula."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from tutor.render.palette import SIGN_TINTS, SIGNS
from tutor.render.spelling import plain, printable, spelled
from tutor.working.blocks import Blanks, Block, Lines, Room, Table
from tutor.working.figures import Picture, Plot
from tutor.working.formula import Formula, Word
from tutor.working.notation import settled
from tutor.working.pages import pages
from tutor.working.prose import Code, Hint, Part, Text, counted, phrase, say
from tutor.working.trace import Document, Step

from .arrangement import HALF_PAGE, SLIDE, Item, Pair, on_slides, paired
from .formulas import PAGE, SHORT, is_flat, pieces, width
from .pictures import Pictures, caption_of, in_characters
from .tables import GUTTER, SizedColumn, parts, sized_columns

# In a question, a blank line or a part such as (a) starts a paragraph. Other lines run on.
_PARAGRAPH = re.compile(r"\n\s*\n|\n(?=[ \t]*(?:\(?(?:[a-z]|[ivx]+|\d+)\)|\d+\.|[-•*]) )")


class Typesetter(ABC):
    """Walks a document. A format says how each thing is written."""

    has_pages = True
    # Whether pictures go inside the file. If not, they need a `folder` beside it.
    holds_pictures = False

    def __init__(self, document: Document, folder: Path | None = None) -> None:
        self.document = document
        self.notation = document.notation
        self.pictures = Pictures(document.notation, self.holds_pictures, folder)
        # The digits that fit across what is being set: fewer beside a plot.
        self.page = PAGE

    @abstractmethod
    def whole(self) -> str:
        """The text of the file."""

    @abstractmethod
    def escaped(self, text: str) -> str: ...

    @abstractmethod
    def code(self, text: str) -> str: ...

    @abstractmethod
    def math(self, node: Formula, display: bool = False) -> str:
        """A settled formula, as one unbroken thing."""

    @abstractmethod
    def heading(self, words: str, level: int) -> str: ...

    @abstractmethod
    def paragraph(self, words: str, text: Text) -> str: ...

    @abstractmethod
    def lines(self, rows: Sequence[Sequence[Formula | Text]]) -> str:
        """Displayed formulas, already settled."""

    @abstractmethod
    def table(self, columns: list[SizedColumn]) -> str: ...

    @abstractmethod
    def figure(self, block: Picture, caption: str) -> str: ...

    @abstractmethod
    def preformatted(self, lines: list[str]) -> str: ...

    @abstractmethod
    def box(self, title: str, paragraphs: list[str]) -> str: ...

    def notes(self) -> list[str]:
        """What to tell whoever asked for the file, once `whole` has made it."""
        return self.pictures.notes

    def tinted(self, words: str, tint: int | None) -> str:
        return words

    def sign(self, role: str) -> str:
        return self.tinted(self.words(SIGNS[role]), SIGN_TINTS.get(role))

    def unbroken(self, words: str) -> str:
        return words

    def marked(self, words: str, marks: str) -> str:
        """A paragraph's words, and then its marks: at the right margin, if there is one."""
        return f"{words} {marks}"

    def room(self, lines: int) -> str:
        """Ruled lines for an answer, which may go on to the next page."""
        return "\n\n".join([self.words("_" * 60)] * lines)

    def blanks(self, block: Blanks) -> str:
        return "\n\n".join(self.blocks(block.in_text()))

    def beside(self, left: list[str], figure: str, share: float) -> str:
        """Blocks, and to their right a figure in this share of the width, all on one page."""
        return "\n\n".join([*left, figure])

    def slide(self, contents: list[str]) -> str:
        """What starts on a new page, and goes on to another if it must."""
        return "\n\n".join(contents)

    def body(self) -> Iterator[str]:
        document = self.document
        if document.slides:
            yield from map(self.slide, filter(None, self._slides()))
            return
        yield from self._title()
        yield from self.blocks(self._arranged(document.opening))
        for step in document.steps:
            yield from self._step(step)
        yield from self._verdict()
        yield from self.blocks(self._arranged(document.notes))

    def _title(self) -> Iterator[str]:
        if self.document.title:
            yield self.heading(self.words(self.document.title), 1)

    def _verdict(self) -> Iterator[str]:
        if closing := self.document.closing:
            yield self.box(self.words(self.document.verdict), list(self.blocks(closing)))

    def _step(self, step: Step) -> Iterator[str]:
        """The steps inside it run on, headed only if they have a key."""
        run: list[Block] = []
        for inner in step.walk():
            if (inner is step or inner.key) and not inner.is_blank:
                yield from self.blocks(self._arranged(run))
                yield self.heading(self.inline(inner.heading), 2 if inner is step else 3)
                run = []
            run += inner.blocks
        yield from self.blocks(self._arranged(run))

    def _slides(self) -> Iterator[list[str]]:
        document = self.document
        yield [*self._title(), *self.blocks(self._arranged(document.opening))]
        for page in pages(document):
            for number, items in enumerate(on_slides(self._arranged(page.blocks), self.notation)):
                heading = say("# (continued)", page.heading) if number else page.heading
                yield [self.heading(self.inline(heading), 2), *self.blocks(items)]
        yield [*self._verdict(), *self.blocks(self._arranged(document.notes))]

    def _arranged(self, blocks: Sequence[Block]) -> Sequence[Item]:
        plots = [block for block in blocks if isinstance(block, Plot)]
        if self.has_pages and not self.document.compact and all(map(self.pictures.draws, plots)):
            return paired(blocks, self.notation, SLIDE if self.document.slides else HALF_PAGE)
        return blocks

    def _pair(self, pair: Pair) -> str:
        self.page = round(PAGE * (1.1 - pair.share))
        left = list(self.blocks(pair.blocks))
        self.page = PAGE
        return self.beside(left, self.figure(pair.plot, caption_of(pair.plot)), pair.share)

    def blocks(self, blocks: Iterable[Item]) -> Iterator[str]:
        for block in blocks:
            if isinstance(block, Text):
                yield from map(self._paragraph, _paragraphs(block.without_hints()))
            elif isinstance(block, Lines):
                yield self.lines([[self._settled(p) for p in row] for row in block.rows if row])
            elif isinstance(block, Table):
                yield from self._table(block)
            elif isinstance(block, Pair):
                yield self._pair(block)
            elif isinstance(block, Room):
                yield self.room(block.lines)
            elif isinstance(block, Blanks):
                yield self.blanks(block)
            elif self.pictures.draws(block):
                yield self.figure(block, caption_of(block))
            else:
                yield self.preformatted(in_characters(block, self.notation))

    def _paragraph(self, text: Text) -> str:
        words = self.inline(text)
        if text.marks:
            words = self.marked(words, self.words(f"[{text.marks}]"))
        return self.heading(words, 3) if text.role == "heading" else self.paragraph(words, text)

    def _table(self, table: Table) -> Iterator[str]:
        if columns := sized_columns(table, self.notation):
            yield from map(self.table, parts(columns) if self.has_pages else [columns])
        if table.left_out:
            note = say("# not shown.", counted(table.left_out, "more row"), role="note")
            yield self._paragraph(note)
        if table.caption:
            yield from self.blocks([table.caption])

    def _settled(self, content: Formula | Text) -> Formula | Text:
        return content if isinstance(content, Text) else settled(content, self.notation)

    def words(self, text: str) -> str:
        """Any text, made safe for this format."""
        return self.escaped(printable(text))

    def inline(self, content: Any) -> str:
        """A sentence, a formula, or whatever can fill a hole in one."""
        return "".join(map(self._part, phrase(content).parts))

    def _part(self, part: Part) -> str:
        if isinstance(part, Hint):
            return ""
        if isinstance(part, str):
            return self.words(part)
        if isinstance(part, Code):
            return self.code(printable(part.text))
        node = settled(part, self.notation)
        if not is_flat(node):
            return self.flowing(node)
        words = self.as_text(node)
        is_point = not isinstance(node, Word) and " " in words and width(node) <= SHORT
        return self.unbroken(words) if is_point else words

    def as_text(self, node: Formula) -> str:
        return "".join(self.tinted(self.words(text), tint) for text, tint in spelled(node))

    def flowing(self, node: Formula) -> str:
        """A formula in a sentence, where a long one may break."""
        return "".join(map(self.math, pieces(node)))

    def width(self, part: Formula | Text) -> int:
        return len(plain(part, self.notation)) if isinstance(part, Text) else width(part)

    def in_columns(self, rows: Sequence[Sequence[Formula | Text]], page: int = 0) -> bool:
        """Whether rows of several parts can line up across a page. The last part may break."""
        page = page or self.page
        columns = zip_longest(*(map(self.width, row) for row in rows), fillvalue=0)
        widths = [max(column) + GUTTER for column in columns]
        return len(widths) > 1 and (sum(widths) <= page + GUTTER or sum(widths[:-1]) <= page * 0.45)


def _paragraphs(text: Text) -> Iterator[Text]:
    """A text in its paragraphs. The last one takes the marks."""
    found: list[list[Part]] = [[]]
    for part in text.parts:
        first, *rest = _PARAGRAPH.split(part) if isinstance(part, str) else [part]
        found[-1].append(first)
        found += [[words] for words in rest]
    found = list(filter(any, found))
    for own in found:
        if isinstance(own[0], str):
            own[0] = own[0].lstrip()
        if isinstance(own[-1], str):
            own[-1] = own[-1].rstrip()
        yield text._replace(parts=tuple(own), marks=text.marks if own is found[-1] else "")
