"""Telling a column that names the rows from one that measures them."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from ..cells import are_distinct, are_numbers, are_words, is_gap, is_serial
from .grid import Grid
from .headings import heads_measure, heads_names, heads_serial, heads_things

# A longer run of 1, 2, 3, ... is hardly a measurement, whatever its heading.
_LONG_RUN = 12


class Candidate(NamedTuple):
    """A column that may hold names.

    leads       Only columns of names stand before it.
    others      How many columns would be left as features.
    categories  Words may be features.
    """

    grid: Grid
    at: int
    heading: str
    leads: bool
    others: int
    categories: bool

    def holds_names(self) -> bool | None:
        """None if that is in doubt. A heading decides only where the cells agree with it."""
        heading, cells = self.heading, self.grid.column(self.at)
        if not self.others or any(re.fullmatch(r"-?\d+[.,]\d*[1-9]\d*", cell) for cell in cells):
            return False
        if heads_names(heading):
            return self.leads or are_distinct(cells)
        if self.at == 0 and not heading and any((self.grid.header or [])[1:]):
            return True
        if not are_distinct(cells) or any(map(is_gap, cells)):
            return False
        if heads_serial(heading) and is_serial(cells):
            return True
        if not self.leads or (self.grid.named and not heads_things(heading)):
            return False
        if self._are_labels(cells):
            return not self.categories or heads_things(heading) or self._look_like_names(cells)
        return self.at == 0 and all(map(str.isdecimal, cells)) and self._number_the_rows(cells)

    def _are_labels(self, cells: list[str]) -> bool:
        if are_words(cells) or all(re.fullmatch(r"\d+[A-Z]", cell) for cell in cells):
            return True
        if heads_things(self.heading) and not are_numbers(cells):
            return True
        # `1.` starts a line of a list, unless NumPy has printed every whole number so.
        marked = is_serial(cells) and all(cell.endswith((".", ")")) for cell in cells)
        printed = any(cell.endswith(".") for cell in self.grid.rows[0][self.at + 1 :])
        return marked and not printed and not self.grid.listed

    def _look_like_names(self, cells: list[str]) -> bool:
        """Among categories: P1, P2, ..., or A, B, ..., or anything beside bit strings."""
        stems = {re.sub(r"\d+[.)]?$", "", cell) for cell in cells}
        letters = "".join(cells)
        lettered = not self.grid.listed and (
            ascii_uppercase.startswith(letters) or letters in "XYZ"
        )
        bits = self.others == 1 and all(re.fullmatch("[01]{2,}", c) for c in self.grid.column(1))
        return len(cells) > 1 and (len(stems) == 1 or lettered or bits)

    def _number_the_rows(self, cells: list[str]) -> bool | None:
        """`Student 1 2 3` does, `Points 12 7 30` does not, and `Medicine 1 2 3` may."""
        heading, run = self.heading, is_serial(cells, any_start=True)
        things = heads_things(heading) and (len(heading) > 1 or (heading == "i" and run))
        if things and run:
            return True
        if run and len(cells) > _LONG_RUN and self.others > 1:
            return None
        if heads_measure(heading) and not heads_serial(heading):
            return False
        if things or heads_serial(heading):
            return None
        if heading:
            return None if (run and len(cells) > 2) or _are_codes(cells) else False
        counts = run and len(cells) > 2 and self.others > 1 and not self.grid.listed
        return None if counts or _are_codes(cells) else False


def _are_codes(cells: list[str]) -> bool:
    """Long whole numbers, where amounts would be round."""
    round_ones = sum(cell.endswith("0") for cell in cells)
    return len(cells) > 3 and min(map(len, cells)) > 4 and 2 * round_ones < len(cells)
