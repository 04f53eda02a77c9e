"""Which blocks stand beside a plot, and how many go on a slide.

Sizes are estimates: widths in digits, and heights in lines of text.
"""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple, TypeAlias

from tutor.render.spelling import plain
from tutor.working.blocks import Block, Lines, Table
from tutor.working.figures import Dendrogram, Graph, Plot
from tutor.working.formula import formula
from tutor.working.notation import settled
from tutor.working.numbers import Notation
from tutor.working.pages import belongs_with
from tutor.working.prose import Text

from .shapes import PAGE, is_tall, width
from .tables import heads, parts, room, spans, strips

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
    """Each plot beside what leads up to it, if that is narrow enough and at `most` so tall."""
    items: list[Item] = []
    for number, block in enumerate(blocks):
        if not isinstance(block, Plot):
            items.append(block)
            continue
        pair = Pair([], block, _size(block)[0] / _POINTS)
        while items:
            last = items[-1]
            if isinstance(last, Pair) or not _fits(last, pair, notation, most):
                break
            pair = pair._replace(blocks=[last, *pair.blocks])
            items.pop()
        # The sentence that ends a step would else be left alone under the plot.
        rest = blocks[number + 1 :]
        if len(rest) == 1 and isinstance(rest[0], Text) and _fits(rest[0], pair, notation, most):
            return [*items, pair._replace(blocks=[*pair.blocks, *rest])]
        items.append(pair if pair.blocks else block)
    return items


def _fits(block: Block, pair: Pair, notation: Notation, most: int) -> bool:
    if isinstance(block, Table):
        columns = strips(block, notation)
        if room(columns) > _LETTERS * (1 - pair.share) or any(strip.wraps for strip in columns):
            return False
    elif isinstance(block, Text):
        if block.role == "heading" or block.marks:
            return False
    elif not isinstance(block, Lines):
        return False
    return _left_height(pair._replace(blocks=[block, *pair.blocks]), notation) <= most


def _left_height(pair: Pair, notation: Notation) -> float:
    return sum(_height(block, notation, 1 - pair.share) for block in pair.blocks)


def slidefuls(items: Sequence[Item], notation: Notation) -> Iterator[list[Item]]:
    """A step's items in runs that each fit a slide. One that is too tall for any runs over."""
    groups: list[list[Item]] = []
    for before, item in zip([None, *items], items):
        if isinstance(before, Text | Lines) and belongs_with(before, _first(item)):
            groups[-1].append(item)
        else:
            groups.append([item])
    slide: list[Item] = []
    used = 0.0
    for group in groups:
        heights = [_height(item, notation) for item in group]
        for number, (item, height) in enumerate(zip(group, heights)):
            needed = sum(heights) if not number and sum(heights) <= SLIDE else height
            if used > 2 and used + needed > SLIDE:
                yield slide
                slide, used = [], 0
            slide.append(item)
            used += height
    if slide:
        yield slide


def _first(item: Item) -> Block:
    return item.blocks[0] if isinstance(item, Pair) else item


def _height(item: Item, notation: Notation, share: float = 1) -> float:
    if isinstance(item, Pair):
        return max(_left_height(item, notation), _height(item.plot, notation))
    if isinstance(item, Text):
        return ceil(len(plain(item, notation)) / (100 * share)) + _GAP
    if isinstance(item, Lines):
        return sum(_row_height(row, notation, share) for row in item.rows) + _GAP
    if isinstance(item, Table):
        columns = strips(item, notation)
        head = max(map(len, map(heads, columns)), default=0) + bool(spans(columns))
        below = _height(item.caption, notation, share) if item.caption else 0
        return len(parts(columns)) * (len(item.rows) + head + 1.5) + below + bool(item.left_out)
    if isinstance(item, Plot):
        return _size(item)[1] / _LINE
    return 15 if isinstance(item, Dendrogram | Graph) else 2


def _row_height(row: Sequence[object], notation: Notation, share: float) -> float:
    nodes = [settled(formula(part), notation) for part in row if not isinstance(part, Text)]
    words = sum(len(plain(part, notation)) for part in row if isinstance(part, Text))
    count = ceil((words + sum(map(width, nodes))) / (1.15 * PAGE * share))
    return count * (2.4 if any(map(is_tall, nodes)) else 1.5)


def _size(plot: Plot) -> tuple[float, float]:
    """In points, with its axes' labels, its legend and its caption."""
    from tutor.render.chart import on_plane
    from tutor.render.figures.plot import frame

    across, up = frame(plot, on_plane(plot))[2]
    return float(across) + 35, float(up) + 70
