"""The column of classes or values, and the rows that ask for theirs."""

from dataclasses import replace

import numpy as np

from tutor.working.arrays import Bools

from ..cells import GAPS, is_gap, is_query
from ..data import Data
from ..refusal import Fault, Refusal
from ..scalars import fold
from .columns import Columns


def with_classes(data: Data, columns: Columns, at: int) -> Data:
    """With the rows whose class is `?` set aside as queries."""
    texts, asked = columns.texts(at), _asked(columns, at, "class")
    if asked.any():
        texts = [text for text, query in zip(texts, asked) if not query]
    data = _set_aside(data, asked)
    data.labels = columns.encoded(at, texts, data.classes)
    if "0" in data.classes and "O" in data.classes:
        place = columns.first(at, "O")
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
    spellings = columns.spellings(at)
    gaps = _missing_classes(columns, at) if noun == "class" else set(filter(is_gap, spellings))
    gaps |= set(filter(is_query, spellings))
    if not gaps:
        return np.zeros(len(texts), bool)
    asked = np.fromiter(map(gaps.__contains__, texts), bool, len(texts))
    if asked.all():
        raise Refusal(f"no row has a {noun} to learn from.", "Add some.", grid.place(0, at))
    fix = "Give one, or write `?` to have it predicted."
    last_known = np.flatnonzero(~asked)[-1]
    for row in np.flatnonzero(asked[:last_known]).tolist():
        if not is_query(texts[row]) and columns.style.na != "missing":
            columns.fault(Fault(f"this row has no {noun}.", fix, grid.place(row, at)))
    return asked


def _missing_classes(columns: Columns, at: int) -> set[str]:
    """A class may be called `-` or `None`, so fewer cells are gaps than among numbers."""
    texts, spellings = columns.texts(at), columns.spellings(at)
    gaps = {text for text in spellings if fold(text) in GAPS} - columns.labels_like_gaps(at)
    # A dash in the last row alone, beside two other classes, leaves its class to be found.
    is_dash = not texts[-1].strip("-–—") and texts.count(texts[-1]) == 1
    if is_dash and "+" not in spellings and len(spellings) > 2:
        gaps.add(texts[-1])
    return gaps
