"""A dendrogram on its side, to scale: a line for each leaf, and one between them for each merge."""

from itertools import groupby, pairwise

from rich.cells import set_cell_size

from tutor.render.layout.dendrogram import Node, Tree, arranged
from tutor.working.figures import Dendrogram
from tutor.working.formula import result
from tutor.working.prose import Text
from tutor.working.ties import at_most, equal

from .joints import DOWN, JOINTS, LEFT, RIGHT, UP
from .screen import THEME, Line, Screen, gap, length, padded, text_of, tint_style
from .text import paragraph, unbroken

WIDEST = 60
# A merge may stand this many columns off its true place, so that it does not hide a lower one.
LEEWAY = 2
LABEL_LINES = 3
# With more heights than this, labels on several lines could not be matched to their ticks.
FEW_HEIGHTS = 12

# For each (row, column) that a branch passes through: its arms and its tint.
Arms = dict[tuple[int, int], tuple[int, int | None]]


def dendrogram_lines(block: Dendrogram, screen: Screen) -> list[Line]:
    tree = arranged(block)
    names = [_name(label, leaf, screen) for label, leaf in zip(tree.labels, tree.leaves)]
    margin = max(map(length, names)) + 1
    width = min(screen.width - margin, WIDEST)
    columns, cut = _columns(tree, max(width - LEEWAY - 3, 1))
    arms = _branches(tree, columns)
    lines = [*paragraph(Text((block.caption,)), screen), []] if block.caption else []
    if cut is not None:
        lines.append([gap(margin + min(max(cut - 1, 0), width - 3)), ("cut", THEME["pick"])])
    for row in range(2 * len(names) - 1):
        name = padded([] if row % 2 else names[row // 2], margin - 1, right=True)
        lines.append([*name, gap(1), *_row(arms, row, width, cut, screen)])
    # From the tick that most needs a label to the one that least does.
    ticks = [] if tree.cut is None or cut is None else [(tree.cut, cut)]
    ticks += [(height, columns[height]) for height in (tree.base, *reversed(columns))]
    return lines + [[gap(margin), *line] for line in _axis(ticks, screen.width - margin, screen)]


def _name(label: str, leaf: Node, screen: Screen) -> Line:
    """A very long name keeps both its ends, since either may be what tells it from the others."""
    span, most = screen.span(label, tint_style(leaf.tint)), max(screen.width // 2, 9)
    if length([span]) <= most:
        return [span]
    half = (most - 3) // 2
    ends = set_cell_size(span[0], half), set_cell_size(span[0][::-1], half)[::-1]
    return [screen.span("…".join(ends), span[1])]


def _columns(tree: Tree, room: int) -> tuple[dict[float, int], int | None]:
    """The column of each height, from the base up, and of the cut, which has one to itself."""
    heights = sorted({tree.base, *(merge.height for merge in tree.merges)}, key=tree.share)
    limit = 2.0 if tree.cut is None else tree.share(tree.cut)
    columns, last, cut = {tree.base: 0}, tree.base, None
    for height in heights[1:]:
        if cut is None and not at_most(tree.share(height), limit):
            cut = max(round(limit * room), columns[last] + 1)
        column = round(tree.share(height) * room)
        if column <= columns[last] < column + LEEWAY and not equal(height, last):
            column = columns[last] + 1
        columns[height] = max(column, columns[last], 0 if cut is None else cut + 1)
        last = height
    if cut is None and tree.cut is not None:
        cut = max(round(limit * room), columns[last] + 1)
    return columns, cut


def _branches(tree: Tree, columns: dict[float, int]) -> Arms:
    arms: Arms = {}

    def draw(cells: list[tuple[int, int]], onward: int, back: int, tint: int | None) -> None:
        for here, there in pairwise(cells):
            for cell, arm in ((here, onward), (there, back)):
                had, first_tint = arms.get(cell, (0, tint))
                arms[cell] = had | arm, first_tint

    for place, leaf in enumerate(tree.leaves):
        arms[2 * place, 0] = LEFT, leaf.tint
    for merge in tree.merges:
        column = columns[merge.height]
        top, bottom = (round(2 * child.between) for child in merge.children)
        draw([(row, column) for row in range(top, bottom + 1)], DOWN, UP, merge.tint)
        for child, row in zip(merge.children, (top, bottom)):
            # After an inversion the child is the one further right.
            left, right = sorted((columns[child.height], column))
            draw([(row, x) for x in range(left, right + 1)], RIGHT, LEFT, child.tint)
    return arms


def _row(arms: Arms, row: int, width: int, cut: int | None, screen: Screen) -> Line:
    cells = [arms.get((row, column), (0, None)) for column in range(width)]
    drawn = [
        ("┆", THEME["pick"]) if column == cut else (JOINTS[joint], tint_style(tint))
        for column, (joint, tint) in enumerate(cells)
    ]
    runs = groupby(drawn, lambda span: span[1])
    return [screen.span(text_of(run), style) for style, run in runs]


def _axis(ticks: list[tuple[float, int]], width: int, screen: Screen) -> list[Line]:
    """The scale, labelled at as many of the ticks as there is room for, the first ones first."""
    by_column: dict[int, float] = {}
    for height, column in ticks:
        by_column.setdefault(column, height)
    heights = list(by_column.values())
    rows = [" " * width] * (LABEL_LINES if len(heights) <= FEW_HEIGHTS else 1)
    marked: dict[int, str] = {}
    for column, height in by_column.items():
        label = text_of(unbroken(result(height, heights), screen))
        start = max(min(column, width - len(label)), 0)
        end = start + len(label)
        free = [n for n, row in enumerate(rows) if row[max(start - 1, 0) : end + 1].isspace()]
        if free and label not in marked.values():
            rows[free[0]] = rows[free[0]][:start] + label + rows[free[0]][end:]
            marked[column] = label
    rule = "".join("┬" if column in marked else "─" for column in range(max(by_column) + 1))
    return [[screen.span(rule, THEME["frame"])], *([(row, "")] for row in rows if row.strip())]
