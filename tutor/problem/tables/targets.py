"""The column of classes or values, and the rows that ask for theirs."""

from dataclasses import replace

import numpy as np

from tutor.working.arrays import Bools

from ..cells import GAPS, are_numbers, is_gap, is_query, is_word
from ..data import Data
from ..refusal import Fault, Refusal
from ..scalars import fold
from .columns import Columns
from .grid import Grid


def with_classes(data: Data, columns: Columns, at: int) -> Data:
    """With the rows whose class is `?` set aside as queries."""
    texts, asked = columns.texts(at), _asked(columns, at, "class")
    if asked.any():
        texts = [text for text, query in zip(texts, asked) if not query]
    data = _set_aside(data, asked)
    data.labels = columns.encoded(at, texts, data.classes)
    if "0" in data.classes and "O" in data.classes:
        place = columns.grid.place(list(columns.texts(at)).index("O"), at)
        columns.fault(Fault("this class is the letter O.", "Did you mean `0`?", place))
    return data


def with_values(data: Data, columns: Columns, at: int) -> Data:
    data.values = np.array(columns.numbers(at, gaps=True))
    return data if columns.is_plain(at) else _set_aside(data, _asked(columns, at, "value"))


def _set_aside(data: Data, asked: Bools) -> Data:
    return replace(data.take(~asked), asked=data.points[asked]) if asked.any() else data


def _asked(columns: Columns, at: int, noun: str) -> Bools:
    """Rows whose target is `?` or marked as missing, and last rows that have none."""
    texts, grid = columns.texts(at), columns.grid
    # A class may be called `-` or `None`.
    gaps = {text for text in set(texts) if fold(text) in GAPS or is_query(text)}
    gaps |= {text for text in set(texts) if noun == "value" and is_gap(text)}
    if noun == "class":
        gaps -= columns.labels_like_gaps(at)
        # A dash in the last row alone, beside two other classes, leaves its class to be found.
        dash = not texts[-1].strip("-–—") and texts.count(texts[-1]) == 1
        gaps |= {texts[-1]} if dash and "+" not in texts and len(set(texts)) > 2 else set()
    asked = np.fromiter(map(gaps.__contains__, texts), bool, len(texts))
    if asked.all():
        raise Refusal(f"no row has a {noun} to learn from.", "Add some.", grid.place(0, at))
    fix = "Give one, or write `?` to have it predicted."
    for row in np.flatnonzero(asked[: np.flatnonzero(~asked)[-1]]).tolist():
        if not is_query(texts[row]) and columns.style.na != "missing":
            columns.fault(Fault(f"this row has no {noun}.", fix, grid.place(row, at)))
    return asked


def with_last_row_asked(grid: Grid) -> Grid:
    """A pasted table may end in a row that stops before its class."""
    last, width = grid.rows[-1], grid.width
    if grid.listed or len(grid) > len(grid.sample) or not 0 < len(last) == width - 1:
        return grid
    classes = grid.column(width - 1)
    if are_numbers(classes) or is_word(last[-1]) or is_query(last[-1]) or last[-1] in classes:
        return grid
    return replace(grid, rows=[*grid.rows[:-1], [*last, "?"]], lines=())
