"""The columns of a grid as numbers, or as codes for their labels."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from tutor.working.arrays import Floats, Ints

from .. import cells
from ..ambiguity import either
from ..cells import Style
from ..limits import LARGEST, MOST_FAULTS, SMALLEST
from ..refusal import Fault, Place, Refusal, quoted
from ..scalars import fold
from .grid import Grid, commonest
from .labels import encoded

ALL_NUMBERED = "Not every row has a name of its own, so all are numbered."


class Columns:
    """NumPy reads the `numeric` columns at once if they are plain; otherwise each cell is read.

    Mistakes gather in `faults`. `mark` is the decimal mark: `point`, `comma`, or `either` if the
    cells leave it in doubt.
    """

    def __init__(self, grid: Grid, width: int, numeric: list[int], style: Style) -> None:
        self.grid, self.style = grid, style
        self.mark = style.decimal or self._mark_of([grid.column(at) for at in numeric])
        self.faults: list[Fault] = []
        self.units: dict[int, str] = {}
        self._plain: dict[int, Floats] = {}
        self._texts: dict[int, Sequence[str]] = {}
        self._spellings: dict[int, set[str]] = {}
        if self.mark == "either" or not self._read_plain(width, numeric):
            self._split(width)
            self.mark = style.decimal or self._mark_of([self._texts[at] for at in numeric])

    def _mark_of(self, columns: list[Sequence[str]]) -> str:
        # Where semicolons separate the cells, 1.250 may be over a thousand.
        signs = ",." if self.grid.separator == ";" else ","
        if not any(sign in "".join(column) for column in columns for sign in signs):
            return "point"
        return cells.decimal_mark(chain(*columns), signs) or "either"

    def _read_plain(self, width: int, numeric: list[int]) -> bool:
        grid = self.grid
        found: Any = None if grid.array is None else grid.array.T
        if grid.lines and grid.is_large:
            found = self._loaded(width, set(numeric))
        if found is None or not all(in_range(found[at]) for at in numeric):
            return False
        self._plain = {at: found[at] for at in numeric}
        return True

    def _loaded(self, width: int, numeric: set[int]) -> list[Any] | None:
        """Every column. NumPy knows only decimal points, so commas change places with them."""
        lines, separator = iter(self.grid.lines), self.grid.separator
        swap = str.maketrans(",.", ".,") if self.mark == "comma" else {}
        if swap:
            lines = _translated(self.grid.lines, swap)
            separator = separator and separator.translate(swap)
        kinds = np.dtype([("", float if at in numeric else object) for at in range(width)])
        try:
            table = np.loadtxt(
                lines, kinds, comments=None, delimiter=separator, quotechar='"', ndmin=1
            )
        except ValueError:
            return None
        found = [table[name] for name in kinds.names or ()]
        for at in set(range(width)) - numeric:
            loaded = found[at].tolist()
            texts = list(map(str.strip, _translated(loaded, swap) if swap else loaded))
            # NumPy knows fewer kinds of quote, so it must agree with the rows that were split.
            if texts[: len(self.grid.sample)] != self.grid.column(at):
                return None
            self._texts[at] = texts
        return found if len(table) == len(self.grid) else None

    def _split(self, width: int) -> None:
        flat: list[str] = []
        for at, row in enumerate(self.grid.rows):
            if len(row) != width and (len(row) < width or any(row[width:])):
                self.fault(self.grid.uneven(at, width))
            flat += row[:width]
        self.check()
        self._texts = {at: flat[at::width] for at in range(width)}

    def is_plain(self, at: int) -> bool:
        return at in self._plain

    def texts(self, at: int) -> Sequence[str]:
        if at not in self._texts and self.grid.array is not None:
            # Each value is spelled once, however many rows have it.
            _, first, codes = np.unique(
                self.grid.array[:, at], return_index=True, return_inverse=True
            )
            spelt = [self.grid.rows[row][at] for row in first.tolist()]
            self._texts[at] = [spelt[code] for code in codes.tolist()]
        elif at not in self._texts:
            self._texts[at] = [row[at] for row in self.grid.rows]
        return self._texts[at]

    def spellings(self, at: int) -> set[str]:
        """The different texts in a column."""
        if at not in self._spellings:
            self._spellings[at] = set(self.texts(at))
        return self._spellings[at]

    def numbers(self, at: int, gaps: bool = False) -> Floats:
        """With `gaps`, a missing value is NaN."""
        if at in self._plain:
            return self._plain[at]
        texts = self.texts(at)
        if self.style.bits and cells.are_words(list(texts)) and cells.are_bits(list(texts)):
            note = "Yes, true and positive are read as 1, and their opposites as 0."
            self.grid.notes.append(note)
            texts = [cells.BITS.get(fold(text), text) for text in texts]
        values = plain_numbers(texts, self.mark)
        if values is None:
            values = self._in_one_unit(at, texts)
        return self._read_each(at, texts, gaps) if values is None else values

    def _in_one_unit(self, at: int, texts: Sequence[str]) -> Floats | None:
        """The quick way, where each cell is a plain number with the same signs round it."""
        first = cells.read(texts[0], self.mark)
        parts = re.fullmatch(r"([^\d.,+−–-]*)[\d.,]*\d(\D*)", texts[0])
        if not first or not first[1] or not parts:
            return None
        before, after = parts.groups()
        if not all(text.startswith(before) and text.endswith(after) for text in texts):
            return None
        digits = [text.removeprefix(before).removesuffix(after) for text in texts]
        values = plain_numbers(digits, self.mark)
        if values is not None:
            self._note_unit(at, first[1])
        return values

    def _note_unit(self, at: int, unit: str) -> None:
        self.units[at] = unit
        self.grid.notes.append(f"Values in {quoted(unit)} are read as plain numbers.")

    def _read_each(self, at: int, texts: Sequence[str], gaps: bool) -> Floats:
        found = {text: cells.read(text, self.mark) for text in dict.fromkeys(texts)}
        marked = {text: number[1] for text, number in found.items() if number and number[1]}
        unit = commonest(marked.values()) if marked else ""
        # 80K beside 95000, or 45% beside 0.3, is on another scale.
        units = (unit,) if unit in ("k", "%") else (unit, "")
        faults = {text: self._fault(text, number, units) for text, number in found.items()}
        for row, text in enumerate(texts):
            if self._is_doubtful(text, found[text]):
                raise cells.either_mark(text, self.grid.place(row, at))
            if (fault := faults[text]) and not (gaps and cells.is_gap(text)):
                self.fault(fault._replace(place=self.grid.place(row, at)))
        if marked:
            self._note_unit(at, unit)
        values = {text: number[0] if number else np.nan for text, number in found.items()}
        return np.fromiter(map(values.__getitem__, texts), float, len(texts))

    def _is_doubtful(self, text: str, number: tuple[float, str] | None) -> bool:
        return self.mark == "either" and cells.read(text, "comma") not in (None, number)

    def _fault(
        self, text: str, number: tuple[float, str] | None, units: Sequence[str]
    ) -> Fault | None:
        if not number:
            if cells.is_number(text):
                cause = f"{quoted(text)} does not have the decimal mark of the other numbers."
                return Fault(cause, f"Write decimals with a {self.mark}.")
            return cells.not_a_number(text)
        if number[0] and number[1] not in units:
            cause = f"{quoted(text)} is not in the same unit as the rest of its column."
            return Fault(cause, "Write the whole column in one unit.")
        return None if cells.in_range(number[0]) else cells.out_of_range(text, number[0])

    def names(self, at: int, chosen: bool) -> Sequence[str] | None:
        """A name that is typed twice is a slip, but a file's column may well repeat."""
        names = self.texts(at)
        if all(re.fullmatch(r"\d+[.)]", name) for name in names):
            names = [name[:-1] for name in names]
        for fault in name_faults(names, lambda row: self.grid.place(row, at)):
            if self.grid.form == "file" and not chosen:
                self.grid.notes.append(ALL_NUMBERED)
                return None
            self.fault(fault)
        return names

    def holds_labels(self, at: int, gaps: bool) -> bool:
        """Whether a column is of categories, where those are allowed. `1O` is only a mistake."""
        if at in self._plain:
            return False
        texts = self.spellings(at)
        kinds = [text for text in texts if not cells.is_gap(text)]
        if not kinds:
            return any(text.lower() not in cells.GAPS for text in texts)
        odd = [text for text in kinds if not cells.is_number(text)]
        if 2 * len(odd) > len(kinds):
            return True
        return not gaps and not all(re.fullmatch(r"\d*[OolI][\d.]*", text) for text in odd)

    def codes(self, at: int, labels: list[str], gaps: bool = False) -> Floats:
        """Each cell's index into `labels`, which gains those that are new."""
        texts = self.texts(at)
        holes = cells.GAPS if gaps or self.style.na == "missing" else {"", "?"}
        if gaps and not labels:
            holes = holes - set(map(fold, self.labels_like_gaps(at, usually_gaps=True)))
        values = np.full(len(texts), np.nan)
        rows = [row for row, text in enumerate(texts) if text.lower() not in holes]
        values[rows] = self.encoded(at, [texts[row] for row in rows], labels)
        if not gaps:
            for row in np.flatnonzero(np.isnan(values)).tolist():
                self.fault(cells.not_a_number("")._replace(place=self.grid.place(row, at)))
        return values

    def encoded(self, at: int, texts: Sequence[str], labels: list[str]) -> Ints:
        return encoded(texts, labels, self.style.case, self.grid.notes, partial(self.first, at))

    def first(self, at: int, text: str) -> Place:
        """Where a text first stands in a column."""
        return self.grid.place(self.texts(at).index(text), at)

    def labels_like_gaps(self, at: int, usually_gaps: bool = False) -> set[str]:
        """`NA` may be North America. If they are `usually_gaps`, only beside other such codes."""
        if self.style.na is None and "NA" in self.spellings(at):
            others = list(filter(cells.is_word, self.spellings(at)))
            are_codes = all(text.isupper() and len(text) > 1 for text in others)
            if others and (are_codes or not usually_gaps):
                cause = "`NA` could be a label, or a missing value."
                ways = {"label": "it is a label", "missing": "it marks a missing value"}
                raise either(cause, "na", ways, self.first(at, "NA"))
        return {"NA", "na", "Na"} if self.style.na == "label" else set()

    def fault(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) > MOST_FAULTS:
            self.check()

    def check(self) -> None:
        if self.faults:
            raise Refusal.of(self.faults)


def _translated(texts: Sequence[str], table: dict[int, int]) -> Iterator[str]:
    """Many at a time, which is far quicker than each alone."""
    for start in range(0, len(texts), 1000):
        yield from "\n".join(texts[start : start + 1000]).translate(table).split("\n")


def plain_numbers(texts: Sequence[str], mark: str | None) -> Floats | None:
    """The values, if `float` reads every one as the user means it."""
    joined = "\n".join(texts)
    if "_" in joined or (mark in ("comma", "either") and "." in joined):
        return None
    if mark == "comma":
        texts = [text.replace(",", ".") for text in texts]
    try:
        values = np.fromiter(map(float, texts), float, len(texts))
    except ValueError:
        return None
    return values if in_range(values) else None


def in_range(values: Floats) -> bool:
    sizes = np.abs(values)
    return bool((sizes <= LARGEST).all() and not sizes[sizes < SMALLEST].any())


def name_faults(names: Sequence[str], place: Callable[[int], Place]) -> Iterator[Fault]:
    """For each name that is empty, or is used above."""
    seen = {""}
    for row, name in enumerate(names):
        if (folded := fold(name)) in seen:
            cause = f"two rows are called {quoted(name)}." if name else "this row has no name."
            yield Fault(cause, "Give each row a name of its own.", place(row))
        seen.add(folded)
