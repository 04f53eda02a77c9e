"""When two numbers are equal, which of several equals is chosen, and how that is announced.

Values equal on paper are equal here: 0.3 − 0.2 ties with 0.2 − 0.1. The earliest option wins.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, Ints
from .formula import Formula, exact, formula
from .numbers import ends_within
from .prose import Text, listed, say

RELATIVE = 1e-10
# What cancellation leaves behind, as a share of the numbers that cancelled.
RESIDUE = 1e-14


def equal(a: ArrayLike, b: ArrayLike, scale: float = 0.0) -> Any:
    """Whether a = b, element by element. `scale` is the size of what they were computed from."""
    with np.errstate(invalid="ignore"):
        gap = np.abs(np.subtract(a, b))
    room = RELATIVE * np.minimum(np.abs(a), np.abs(b)) + RESIDUE * scale
    return (gap <= room) & np.isfinite(gap)


def ceiling(limit: Any, scale: float = 0.0) -> Any:
    """The largest float that still equals `limit`."""
    return limit + RELATIVE * abs(limit) + RESIDUE * scale


def at_most(a: Any, limit: Any, scale: float = 0.0) -> Any:
    return a <= ceiling(limit, scale)


def below(a: Any, limit: Any, scale: float = 0.0) -> Any:
    return ceiling(a, scale) < limit


def snap(values: ArrayLike, scale: ArrayLike) -> Floats:
    """The values, with what is only the residue of cancellation set to 0."""
    # An infinite sum is not below its own scale. Adding 0 turns −0 into 0.
    return np.where(np.abs(values) < RESIDUE * np.asarray(scale), 0.0, values) + 0.0


def smallest(values: Floats, scale: float = 0.0) -> list[int]:
    """Every position that holds the minimum. The first is the one to choose."""
    return np.flatnonzero(at_most(values, values.min(), scale)).tolist()


def largest(values: Floats, scale: float = 0.0) -> list[int]:
    return smallest(-values, scale)


def row_minima(table: Floats, scale: float = 0.0) -> Bools:
    """Where each row has its minimum, NaN apart. `earliest` of this makes the choice."""
    tied: Bools = at_most(table, np.fmin.reduce(table, axis=1, keepdims=True), scale)
    return tied


def earliest(tied: Bools) -> Ints:
    """The first True of each row. On a long table this is quicker than argmax."""
    count = tied.shape[1]
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))
    return np.asarray((count - (tied * countdown).max(axis=1)) % count, dtype=np.intp)


def assignments(tied: Bools) -> Iterator[Ints]:
    """Every way to choose one True column in each row, the usual choice first."""
    usual = earliest(tied)
    rows = np.flatnonzero(tied.sum(axis=1) > 1)
    for columns in product(*(np.flatnonzero(tied[row]) for row in rows)):
        choice = usual.copy()
        choice[rows] = columns
        yield choice


def ranked(values: Floats, scale: float = 0.0) -> Ints:
    """Positions from the smallest value to the largest, equal ones in their own order."""
    order = np.argsort(values, kind="stable")
    rises = below(values[order][:-1], values[order][1:], scale)
    level = np.concatenate([[0], np.cumsum(rises)])[: len(order)]
    return order[np.lexsort((order, level))]


class Shortlist(NamedTuple):
    """The k smallest: those `sure` of a place, and those `tied` for the places that remain."""

    sure: list[int]
    tied: list[int]
    places: int

    @property
    def chosen(self) -> list[int]:
        return self.sure + self.tied[: self.places]

    def options(self) -> Iterator[list[int]]:
        return (self.sure + list(rest) for rest in combinations(self.tied, self.places))

    def allows(self, choice: Sequence[int]) -> bool:
        rest = set(choice) - set(self.sure)
        whole = len(choice) == len(set(choice)) == len(self.sure) + self.places
        return whole and len(rest) == self.places and rest <= set(self.tied)


def shortlist(values: Floats, k: int, scale: float = 0.0) -> Shortlist:
    last = np.partition(values, k - 1)[k - 1]
    near = np.flatnonzero(at_most(values, last, scale))
    near = near[ranked(values[near], scale)]
    sure = below(values[near], last, scale)
    return Shortlist(near[sure].tolist(), near[~sure].tolist(), k - int(sure.sum()))


def unrounded(value: float) -> Formula:
    """A tied value, so that the tie is seen to be exact: 0.4 or √2."""
    return exact(value) if ends_within(value, 4) is None else formula(value)


def tie(what: Text, choice: Text, others: Sequence[Any]) -> Text:
    """Tie: P4 is √2 from both M1 and M2. It goes to M1, the lower number; M2 is equally valid."""
    verb = "is" if len(others) == 1 else "are"
    return say("Tie: #. #; # # equally valid.", what, choice, listed(others), verb, role="tie")
