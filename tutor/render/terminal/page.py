"""Blocks, steps and whole documents as lines."""

from collections.abc import Iterable, Iterator, Sequence

from tutor.render.palette import SIGNS
from tutor.working.blocks import Blanks, Block, Lines, Room, Table
from tutor.working.figures import Graph, Plot
from tutor.working.prose import Text, phrase
from tutor.working.trace import Document, Step

from .equations import aligned
from .screen import THEME, Line, Screen, gap, indented, length, padded
from .table import table_lines
from .text import paragraph

MARGIN = 2


def document_lines(document: Document, screen: Screen) -> Iterator[Line]:
    screen = screen._replace(notation=document.notation)
    yield from opening_lines(document, screen)
    for step in document.steps:
        yield from step_lines(step, screen)
    yield from closing_lines(document, screen)


def opening_lines(document: Document, screen: Screen) -> Iterator[Line]:
    if document.title:
        yield from paragraph(Text((document.title,), "heading"), screen)
        yield []
    yield from blocks_lines(document.opening, screen)


def closing_lines(document: Document, screen: Screen) -> Iterator[Line]:
    if document.closing:
        yield from _boxed(document.verdict, document.closing, screen)
    if document.closing and document.notes:
        yield []
    yield from list(blocks_lines(document.notes, screen))[:-1]


def step_lines(step: Step, screen: Screen) -> Iterator[Line]:
    """A step under its heading. The steps inside it run on, headed only if they have a key."""
    if step.is_blank:
        return
    yield from heading_lines(step.heading, screen)
    for inner in step.walk():
        if inner is not step and inner.key and not inner.is_blank:
            yield from blocks_lines([inner.heading._replace(role="heading")], screen)
        yield from blocks_lines(inner.blocks, screen)


def heading_lines(title: Text, screen: Screen) -> list[Line]:
    first, *rest = paragraph(title._replace(role="heading"), screen.narrowed(6))
    rule = screen.span(" " + "─" * (screen.width - length(first) - 4), THEME["frame"])
    return [[screen.span("── ", THEME["frame"]), *first, rule], *indented(rest, 3), []]


def blocks_lines(blocks: Sequence[Block], screen: Screen) -> Iterator[Line]:
    """Each block within the margin, and a blank line after it unless a list goes on."""
    for block, after in zip(blocks, [*blocks[1:], None]):
        yield from indented(block_lines(block, screen.narrowed(MARGIN)), MARGIN)
        if not _runs_on(block, after):
            yield []


def _runs_on(block: Block, after: Block | None) -> bool:
    if not isinstance(block, Text) or not isinstance(after, Text):
        return False
    is_in_list = block.role in SIGNS or block.indent > 0
    return after.indent > 0 or (is_in_list and after.role in SIGNS)


def block_lines(block: Block, screen: Screen) -> list[Line]:
    if isinstance(block, Text):
        return _with_marks(paragraph(block, screen), block.marks, screen)
    if isinstance(block, Room):
        return [[] for _ in range(block.lines)]
    if isinstance(block, Blanks):
        return [line for text in block.in_text() for line in paragraph(text, screen)]
    if isinstance(block, Lines):
        return aligned(block, screen)
    if isinstance(block, Table):
        return table_lines(block, screen)
    if isinstance(block, Plot):
        from .plot import plot_lines

        return plot_lines(block, screen)
    if isinstance(block, Graph):
        from .graph import graph_lines

        return graph_lines(block, screen)
    from .dendrogram import dendrogram_lines

    return dendrogram_lines(block, screen)


def _with_marks(lines: list[Line], marks: str, screen: Screen) -> list[Line]:
    if not marks:
        return lines
    tag = [screen.span(f"[{marks}]")]
    room = screen.width - length(tag)
    if not lines or length(lines[-1]) + 2 > room:
        lines = [*lines, []]
    return [*lines[:-1], [*padded(lines[-1], room), *tag]]


def _boxed(title: str, texts: Iterable[Text], screen: Screen) -> list[Line]:
    inside = screen.narrowed(4)
    frame, head = THEME["frame"], paragraph(phrase(title)._replace(role="heading"), inside)[0]
    side = screen.span("│", frame)
    rest = screen.span(" " + "─" * (inside.width - length(head) - 1) + "╮", frame)
    return [
        [screen.span("╭─ ", frame), *head, rest],
        *(
            [side, gap(1), *padded(line, inside.width), gap(1), side]
            for text in texts
            for line in paragraph(text, inside)
        ),
        [screen.span("╰" + "─" * (inside.width + 2) + "╯", frame)],
    ]
