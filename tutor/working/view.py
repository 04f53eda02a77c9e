"""How much of the working the reader asked to see. Every layout is handed one of these."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from .blocks import Lines, lines
from .entries import Entry

HAND_SIZE = 40
FIRST_ROWS = 6


class View:
    """`full` asks for every substitution; `plots` is None when nobody said; `rows` shows more.

    Without `working`, only the answer and the ties are put into words.
    """

    def __init__(
        self,
        full: bool = False,
        plots: bool | None = None,
        rows: int | None = None,
        working: bool = True,
    ):
        self.working = working
        self.full = full
        self.plots = plots
        self.rows = rows or HAND_SIZE
        self.first_rows = rows or FIRST_ROWS

    def fits(self, size: int) -> bool:
        """Whether a table of this many rows is shown whole."""
        return size <= self.rows

    def sample(self, size: int, decisive: Iterable[int] = ()) -> list[int]:
        """The rows to show: all of a small table, else the first and those that decide a thing."""
        if self.fits(size):
            return list(range(size))
        return sorted({*range(self.first_rows), *map(int, islice(decisive, self.rows // 2))})

    def worked(
        self, entry: Entry[Any], cells: Sequence[Any] = ((),), few: int = 2, rule: bool = True
    ) -> Lines:
        """The entry's formula, then its first few cells worked, or all with `full`."""
        assert entry.why is not None
        chosen = cells if self.full else cells[:few]
        rows = [entry.why(*(cell if isinstance(cell, tuple) else (cell,))) for cell in chosen]
        return lines(*([entry.rule] if rule and entry.rule else []), *rows)
