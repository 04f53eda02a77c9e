"""A table as cells of text, before anything is known of what they mean."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

from tutor.working.arrays import Floats
from tutor.working.prose import counted

from ..cells import are_numbers
from ..limits import MOST_CELLS, MOST_COLUMNS
from ..nodes import Lazy
from ..refusal import Fault, Place, Refusal, quoted

T = TypeVar("T")
Row = list[str]
_SAMPLED_CELLS = 2_000
_SCATTERED_ROWS = 200


@dataclass(eq=False, repr=False)
class Grid:
    """rows       Split when they are asked for, so that a large table need never be.
    places     Where each row is.
    form       How it was typed. A `flat` list has one value in each row.
    named      The first cell of each row was typed as its name.
    spaced     Only spaces separate the cells, so one cell may have come apart.
    lines      The rows as text with `separator` between cells, if NumPy may try to read them.
    array      The rows as numbers, if they came as such.
    notes      What has been left out, merged or decided, for the user to see.
    """

    rows: Sequence[Row]
    places: Sequence[Place]
    form: Literal["flat", "list", "pasted", "file"]
    header: Row | None = None
    named: bool = False
    spaced: bool = False
    lines: Sequence[str] = ()
    separator: str | None = None
    array: Floats | None = None
    notes: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def listed(self) -> bool:
        return self.form in ("flat", "list")

    @cached_property
    def sample(self) -> list[Row]:
        """The rows by which the table is judged: all of a small one, else its top."""
        widest = max(map(len, self.rows[:5]), default=0)
        return list(self.rows[: max(30, _SAMPLED_CELLS // (widest + 1))])

    @property
    def is_large(self) -> bool:
        return len(self) > len(self.sample)

    @cached_property
    def width(self) -> int:
        return commonest(map(len, self.sample)) if self.rows else 0

    def column(self, at: int) -> list[str]:
        """A column of the sample."""
        return [row[at] for row in self.sample if at < len(row)]

    @property
    def has_numbers(self) -> bool:
        return any(are_numbers(self.column(at)) for at in range(self.width))

    @cached_property
    def _scattered(self) -> list[Row]:
        if not self.is_large:
            return self.sample
        # Steps of the golden ratio fall evenly, even where the rows repeat in a cycle.
        steps = range(min(len(self), _SCATTERED_ROWS))
        return [self.rows[at] for at in sorted({int(n * 0.618034 % 1 * len(self)) for n in steps})]

    def spread(self, at: int) -> list[str]:
        """A column's cells from all over the table, which may be sorted."""
        return [row[at] for row in self._scattered if at < len(row)]

    def empty_columns(self, width: int) -> set[int]:
        empty = {at for at in range(width) if not any(self.column(at))}
        if empty and self.is_large:
            empty -= {at for row in self.rows for at in empty if any(row[at : at + 1])}
        return empty

    def between(self, start: int, stop: int | None = None) -> "Grid":
        at = slice(start, stop)
        array = None if self.array is None else self.array[at]
        rows, places = self.rows[at], self.places[at]
        return replace(self, rows=rows, places=places, lines=self.lines[at], array=array)

    def only(self, kept: list[int]) -> "Grid":
        rows = Lazy(lambda at: self.rows[kept[at]], range(len(kept)))
        places = Lazy(lambda at: self.places[kept[at]], range(len(kept)))
        return replace(self, rows=rows, places=places, lines=(), array=None)

    def mapped(self, change: Callable[[Row], Row]) -> "Grid":
        rows = Lazy(lambda at: change(self.rows[at]), range(len(self)))
        return replace(self, rows=rows, lines=(), array=None)

    def without(self, columns: set[int]) -> "Grid":
        if not columns:
            return self
        return self.mapped(lambda row: [cell for at, cell in enumerate(row) if at not in columns])

    def leave_out(self, row: Row, why: str = "it is not a row of data") -> None:
        self.notes.append(f"The line {quoted(' '.join(row))} is left out: {why}.")

    def as_one_row(self) -> "Grid":
        """A flat list as the values of one point."""
        return Grid([[row[0] for row in self.rows]], [self.places[0]], "list", notes=self.notes)

    def spelt_out(self, column: int, length: int | None = None) -> "Grid":
        """A cell for each character of the words in one column."""
        length = length or len(self.rows[0][column])
        for at, row in enumerate(self.rows):
            if len(row[column]) != length or not length:
                has = f"{quoted(row[column])} has {counted(len(row[column]), 'character')}"
                cause = f"{has}, but the words must have the same length, {length}."
                raise Refusal(cause, "They are compared letter by letter.", self.place(at, column))
        letters = replace(self.mapped(lambda row: list(row[column])), named=False)
        letters.check_size(len(letters))
        return letters

    def place(self, row: int, column: int | None = None) -> Place:
        """A cell, found in its line; or the whole row."""
        place = self.places[row]
        cells = self.rows[row]
        if column is None or column >= len(cells) or not cells[column]:
            return place._replace(length=0)
        end = place.column
        for cell in cells[: column + 1]:
            if (start := place.source.find(cell, end)) >= 0:
                end = start + len(cell)
        if start < 0:
            return place._replace(column=0, length=0)
        return place._replace(column=start, length=len(cells[column]))

    def check_size(self, most: int) -> None:
        for count, limit, noun in (
            (len(self), most, "row"),
            (self.width, MOST_COLUMNS, "column"),
            (len(self) * self.width, MOST_CELLS, "value"),
        ):
            if count > limit:
                cause = f"there are {counted(count, noun)}, and the limit here is {limit:,}."
                raise Refusal(cause, "Use a part of the data.", Place(self.places[0].file))

    def uneven(self, row: int, width: int) -> Fault:
        """The fault of a row that does not have `width` cells."""
        has, needs = len(self.rows[row]) - self.named, width - self.named
        cause = (
            f"this row has {counted(has, 'value')}, but the table has {counted(needs, 'column')}."
        )
        fix = "Add what is missing." if has < needs else "Remove what is extra."
        if has > needs and self.spaced:
            fix = "If a value has a space in it, put commas between the columns."
        return Fault(cause, fix, self.place(row))


def commonest(values: Iterable[T]) -> T:
    """The earliest, of those that tie."""
    return Counter(values).most_common(1)[0][0]


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]
