"""The clusters so far, and what the three ways of splitting them have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from tutor.toolkit.hierarchy import least_pairs
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import Reason
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet

_NO_CHOICE = say("Two points can be split in only one way.")


class Division(NamedTuple):
    """The clusters so far: the first row of each row's cluster, and there its size and score."""

    owners: Ints
    sizes: Ints
    scores: Floats

    @classmethod
    def whole(cls, size: int) -> "Division":
        owners = np.zeros(size, dtype=np.intp)
        return cls(owners, np.bincount(owners, minlength=size), np.zeros(size))

    def copy(self) -> "Division":
        return Division(self.owners.copy(), self.sizes.copy(), self.scores.copy())

    def firsts(self) -> Ints:
        """The clusters that could be split."""
        return np.flatnonzero(self.sizes > 1)

    def rows(self, first: int) -> Ints:
        return np.flatnonzero(self.owners == first)

    def can_split(self, rows: list[int]) -> bool:
        return len(rows) > 1 and sorted(rows) == self.rows(min(rows)).tolist()

    def divide(self, parts: list[Ints]) -> None:
        for rows in parts:
            self.owners[rows], self.sizes[rows[0]] = rows[0], len(rows)


class Score(NamedTuple):
    """How much a cluster needs splitting, which is also the height of its split."""

    value: float
    why: Callable[[], Reason]
    before: Callable[[], list[Reason]] = list


class Split(NamedTuple):
    """Whether each of a cluster's rows `leaves` it, why, and which other splits are as right."""

    leaves: Bools
    rule: Text
    why: Text
    allows: Callable[[list[list[int]]], bool] | None = None
    options: Callable[[], Iterable[Bools]] | None = None
    ties: Iterable[Text] = ()


def pair_split(rule: Text) -> Split:
    return Split(np.array([False, True]), rule, _NO_CHOICE)


class Splitter(ABC):
    """A cluster is an array of its rows, in order.

    noun     What its score is called.
    key      What the scores are filed under; without one they are neither asked for nor tabled.
    rule     How a score is found.
    choice   Which cluster is split.
    """

    noun: str
    key: str
    rule: Reason
    choice: Text

    def __init__(self, pairs: Pairs, table: Floats) -> None:
        self.pairs, self.table, self.scale = pairs, table, pairs.tie_scale
        self._bounds = np.full(len(table), -np.inf)

    @abstractmethod
    def score(self, rows: Ints, sheet: Sheet) -> Score: ...

    @abstractmethod
    def split(self, rows: Ints, sheet: Sheet) -> Split: ...

    def rebuild(self, rows: Ints) -> None:  # noqa: B027
        """Forget what was kept about a cluster: a student has split in another way."""

    def farthest(self, rows: Ints, most: int = 1) -> list[tuple[int, int]]:
        """The pairs that are farthest apart, as positions among `rows`."""

        def later(n: int) -> Floats:
            nearness: Floats = -self.pairs.remoteness(self.table[rows[n]].take(rows[n + 1 :]))
            return nearness

        # No point has a farther one in a part than it had in the whole, so the bounds are kept.
        bounds = self._bounds[rows]
        pairs = list(islice(least_pairs(bounds, later, self.scale), most))
        self._bounds[rows] = bounds
        return pairs
