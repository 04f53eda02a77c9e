"""The columns of a grid as numbers, or as codes for their labels."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from tutor.working.arrays import Floats, Ints

from . import cells
from .grid import Grid, commonest
from .limits import LARGEST, MOST_FAULTS, SMALLEST
from .refusal import Fault, Refusal, quoted


class Columns:
    """NumPy reads the `numeric` columns at once if they are plain; otherwise each cell is read.

    Mistakes gather in `faults`. `mark` is the decimal mark, if the user gave it.
    """

    def __init__(self, grid: Grid, width: int, numeric: list[int], mark: str | None) -> None:
        self.grid = grid
        self.faults: list[Fault] = []
        self.notes: list[str] = []
        self._plain: dict[int, Floats] = {}
        self._texts: dict[int, Sequence[str]] = {}
        if mark == "comma" or not self._read_plain(width, numeric):
            self._split(width)
            texts = [self._texts[at] for at in numeric]
            if not mark and any("," in "".join(column) for column in texts):
                mark = cells.decimal_mark(dict.fromkeys(chain(*texts))) or "either"
        self.mark = mark or "point"

    def _read_plain(self, width: int, numeric: list[int]) -> bool:
        grid, wanted = self.grid, set(numeric)
        found: Any = None if grid.array is None else grid.array.T
        if len(grid.lines) > len(grid.sample):
            kinds = np.dtype([("", float if at in wanted else object) for at in range(width)])
            try:
                table = np.loadtxt(grid.lines, kinds, None, grid.separator, quotechar='"', ndmin=1)
            except ValueError:
                return False
            found = [table[name] for name in kinds.names or ()]
            for at in set(range(width)) - wanted:
                self._texts[at] = list(map(str.strip, found[at].tolist()))
        if found is None or len(found[0]) != len(grid):
            return False
        if all(in_range(found[at]) for at in numeric):
            self._plain = {at: found[at] for at in numeric}
        return len(self._plain) == len(wanted)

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
        if at not in self._texts:
            self._texts[at] = [row[at] for row in self.grid.rows]
        return self._texts[at]

    def numbers(self, at: int, gaps: bool = False) -> Floats:
        """With `gaps`, a missing value is NaN."""
        if at in self._plain:
            return self._plain[at]
        texts = self.texts(at)
        values = plain_numbers(texts, self.mark)
        return self._read_each(at, texts, gaps) if values is None else values

    def _read_each(self, at: int, texts: Sequence[str], gaps: bool) -> Floats:
        found = {
            text: cells.read(text, self.mark.replace("either", "point")) for text in set(texts)
        }
        units = [number[1] for text in texts if (number := found[text]) and number[1]]
        unit = commonest(units) if units else ""
        values = np.full(len(texts), np.nan)
        for row, text in enumerate(texts):
            number = found[text]
            if number and number[1] in ("", unit) and self._is_sure(text, number[0]):
                values[row] = number[0]
            elif not (gaps and cells.is_gap(text)):
                self.fault(self._fault(row, at, unit))
        # 80K beside 95000, or 45% beside 0.3, is on another scale.
        if unit in ("k", "%") and len(units) < np.count_nonzero(np.nan_to_num(values)):
            row = next(row for row, text in enumerate(texts) if text.lower().endswith(unit))
            self.fault(self._fault(row, at, ""))
        if unit:
            self.notes.append(
                f"Values such as {next(t for t in texts if found[t])} are read without their unit."
            )
        return values

    def _is_sure(self, text: str, value: float) -> bool:
        return cells.in_range(value) and not (self.mark == "either" and "," in text)

    def _fault(self, row: int, at: int, unit: str) -> Fault:
        text, place = self.texts(at)[row], self.grid.place(row, at)
        number = cells.read(text, self.mark.replace("either", "point"))
        if "," in text and cells.is_number(text) and (self.mark == "either" or not number):
            return cells.either_mark(text, place)
        if not number:
            return cells.not_a_number(text, place)
        if number[1] not in ("", unit):
            cause = f"{quoted(text)} is not in the same unit as the rest of its column."
            return Fault(cause, "Write the whole column in one unit.", place)
        return cells.out_of_range(text, number[0], place)

    def codes(self, at: int, labels: list[str], gaps: bool = False) -> Floats:
        """Each cell's index into `labels`, which gains those that are new."""
        texts = self.texts(at)
        holes = cells.GAPS if gaps else ("", "?")
        values = np.full(len(texts), np.nan)
        rows = [row for row, text in enumerate(texts) if text.lower() not in holes]
        values[rows] = encoded([texts[row] for row in rows], labels)
        for row in () if gaps else np.flatnonzero(np.isnan(values)):
            cause, fix = "a value is missing.", "Fill it in, or remove the row."
            self.fault(Fault(cause, fix, self.grid.place(int(row), at)))
        return values

    def fault(self, fault: Fault) -> None:
        self.faults.append(fault)
        if len(self.faults) > MOST_FAULTS:
            self.check()

    def check(self) -> None:
        if self.faults:
            raise Refusal.of(self.faults)


def plain_numbers(texts: Sequence[str], mark: str) -> Floats | None:
    """The values, if `float` reads every one as the user means it."""
    joined = "\n".join(texts)
    if "_" in joined or (mark == "comma" and "." in joined):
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


def encoded(texts: Sequence[str], labels: list[str]) -> Ints:
    known = {cells.label_key(label): code for code, label in enumerate(labels)}
    codes = {}
    for text in dict.fromkeys(texts):
        codes[text] = known.setdefault(cells.label_key(text), len(labels))
        if codes[text] == len(labels):
            labels.append(text)
    return np.fromiter(map(codes.__getitem__, texts), np.intp, len(texts))


def holds_labels(texts: Sequence[str], gaps: bool) -> bool:
    """Whether a column is of categories, where those are allowed. A mistyped number is not one."""
    kinds = [text for text in dict.fromkeys(texts) if not cells.is_gap(text)]
    odd = [text for text in kinds if not cells.is_number(text)]
    if not kinds:
        return any(text.lower() not in cells.GAPS for text in texts)
    if not cells.are_numbers(kinds):
        return True
    return not gaps and not all(re.fullmatch(r"[-\d.OolI]+", text) for text in odd)
