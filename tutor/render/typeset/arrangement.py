"""Which blocks stand beside a plot, and how many go on a slide.

Sizes are estimates: widths in digits, and heights in lines of text.
"""

from collections.abc import Iterator, Sequence
from math import ceil, inf
from typing import NamedTuple, TypeAlias

from tutor.render.layout.plot import printed_frame
from tutor.render.spelling import plain
from tutor.working.blocks import Block, Lines, Table
from tutor.working.figures import Dendrogram, Graph, Plot
from tutor.working.formula import Formula
from tutor.working.notation import settled
from tutor.working.numbers import Notation
from tutor.working.pages import belongs_with
from tutor.working.prose import Text

from .formulas import PAGE, is_tall, width
from .tables import SizedColumn, parts, sized_columns, spans, table_width

# The lines under a slide's heading, and on half a page of a handout.
SLIDE, HALF_PAGE = 19, 30
# Across a page: the letters of a sentence or a table, and the points of a figure at its smallest.
_LETTERS, _POINTS = 116, 700
# The points of a figure that are as tall as a line.
_LINE = 17
_GAP = 0.5


class Pair(NamedTuple):
    """Blocks, and to their right a plot that takes this `share` of the page's width."""

    blocks: Sequence[Block]
    plot: Plot
    share: float


Item: TypeAlias = Block | Pair


def paired(blocks: Sequence[Block], notation: Notation, most: int) -> list[Item]:
    """Each plot beside what leads up to it, if that is narrow and has at `most` so many lines."""
    items: list[Item] = []
    for number, block in enumerate(blocks):
        if not isinstance(block, Plot):
            items.append(block)
            continue
        share, spare = _size(block)[0] / _POINTS, float(most)
        beside: list[Block] = []
        while items and not isinstance(last := items[-1], Pair):
            height = _height_beside(last, notation, 1 - share)
            if height > spare:
                break
            spare -= height
            beside.insert(0, last)
            items.pop()
        # The sentence that ends a step would else be left alone under the plot.
        match blocks[number + 1 :]:
            case [Text() as text] if _height_beside(text, notation, 1 - share) <= spare:
                return [*items, Pair([*beside, text], block, share)]
        items.append(Pair(beside, block, share) if beside else block)
    return items


def _height_beside(block: Block, notation: Notation, share: float) -> float:
    """In a `share` of the page's width. Infinite if it cannot stand beside a plot."""
    if isinstance(block, Table):
        columns = sized_columns(block, notation)
        fits = table_width(columns) <= _LETTERS * share and not any(
            column.wraps for column in columns
        )
        return _table_height(block, columns, notation, share) if fits else inf
    is_plain = isinstance(block, Text) and block.role != "heading" and not block.marks
    return _height(block, notation, share) if is_plain or isinstance(block, Lines) else inf


def on_slides(items: Sequence[Item], notation: Notation) -> Iterator[list[Item]]:
    """A step's items in runs that each fit a slide. One that is too tall for any runs over."""
    slide: list[Item] = []
    used = 0.0
    for group in _groups(items):
        heights = [_height(item, notation) for item in group]
        for number, (item, height) in enumerate(zip(group, heights)):
            # A group that fits on one slide starts only where there is room for all of it.
            needed = sum(heights) if number == 0 and sum(heights) <= SLIDE else height
            if used > 2 and used + needed > SLIDE:
                yield slide
                slide, used = [], 0
            slide.append(item)
            used += height
    if slide:
        yield slide


def _groups(items: Sequence[Item]) -> list[list[Item]]:
    """Runs of items that had better stay together."""
    groups: list[list[Item]] = []
    for before, item in zip([None, *items], items):
        first = item.blocks[0] if isinstance(item, Pair) else item
        if isinstance(before, Text | Lines) and belongs_with(before, first):
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups


def _height(item: Item, notation: Notation, share: float = 1) -> float:
    if isinstance(item, Pair):
        left = sum(_height(block, notation, 1 - item.share) for block in item.blocks)
        return max(left, _height(item.plot, notation))
    if isinstance(item, Text):
        return ceil(len(plain(item, notation)) / (100 * share)) + _GAP
    if isinstance(item, Lines):
        return sum(_row_height(row, notation, share) for row in item.rows) + _GAP
    if isinstance(item, Table):
        return _table_height(item, sized_columns(item, notation), notation, share)
    if isinstance(item, Plot):
        return _size(item)[1] / _LINE
    return 15 if isinstance(item, Dendrogram | Graph) else 2


def _table_height(
    table: Table, columns: list[SizedColumn], notation: Notation, share: float
) -> float:
    head = max((len(column.heads) for column in columns), default=0) + bool(spans(columns))
    below = _height(table.caption, notation, share) if table.caption else 0
    return len(parts(columns)) * (len(table.rows) + head + 1.5) + below + bool(table.left_out)


def _row_height(row: Sequence[Formula | Text], notation: Notation, share: float) -> float:
    nodes = [settled(part, notation) for part in row if not isinstance(part, Text)]
    words = sum(len(plain(part, notation)) for part in row if isinstance(part, Text))
    count = ceil((words + sum(map(width, nodes))) / (1.15 * PAGE * share))
    return count * (2.4 if any(map(is_tall, nodes)) else 1.5)


def _size(plot: Plot) -> tuple[float, float]:
    """In points, with its axes' labels, its legend and its caption."""
    (across, up), _, _ = printed_frame(plot)
    return float(across) + 35, float(up) + 70
