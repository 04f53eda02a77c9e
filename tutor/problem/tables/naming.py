"""Telling a column that labels the rows from one that measures them."""

import re
from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple

from ..cells import are_distinct, are_numbers, are_words, is_gap, is_serial
from ..refusal import Refusal
from .grid import Grid
from .headings import heads_names, heads_things


class Candidate(NamedTuple):
    """A column that may hold names.

    leads       Only columns of names stand before it.
    others      How many columns would be left as features.
    categories  Words may be features.
    implied     How many features the rest of the problem implies: 0 if none, and -1 if the
                user has said where the names are.
    """

    grid: Grid
    at: int
    heading: str
    leads: bool
    others: int
    categories: bool
    implied: Callable[[], int]

    def holds_names(self) -> bool:
        heading, cells = self.heading, self.grid.column(self.at)
        if not self.others or any(re.fullmatch(r"-?\d+[.,]\d*[1-9]\d*", cell) for cell in cells):
            return False
        if heading == "#":
            return self.leads and is_serial(cells)
        if heads_names(heading):
            return self.leads or (are_distinct(cells) and heading.lower() not in ("index", "no"))
        if not self.leads or (self.grid.named and not heads_things(heading)):
            return False
        if self.at == 0 and not heading and any((self.grid.header or [])[1:]):
            return True
        if not are_distinct(cells) or any(map(is_gap, cells)):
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

    def _number_the_rows(self, cells: list[str]) -> bool:
        """`Student 1 2 3` does, and `Points 12 7 30` does not. A query's length may tell."""
        heading = self.heading
        things = heads_things(heading) and (
            len(heading) > 1 or (heading == "i" and is_serial(cells))
        )
        serial = is_serial(cells) and len(cells) > 2 and not self.grid.listed
        if not things and not serial:
            return False
        if (implied := self.implied()) in (self.others, self.others + 1, -1):
            return implied == self.others
        if things and is_serial(cells, any_start=True):
            return True
        if things and heading.lower().endswith("s"):
            return False
        measured = re.fullmatch(r"\w|.*[(\[].*|.*\d", heading)
        if not things and (self.others < 2 or len(cells) < 5 or measured):
            return False
        cause = "the first column could number the rows, or be a feature."
        fix = f"Add `id: {heading or 1}` if it numbers them, or `id: none`."
        raise Refusal(cause, fix, self.grid.place(0, 0))
