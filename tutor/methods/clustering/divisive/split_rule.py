"""What the three ways of splitting have in common. A cluster is an array of its rows, in order."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from tutor.toolkit.hierarchy import least_pairs, members_axis
from tutor.toolkit.pairs import Pairs
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import Axis, Reason
from tutor.working.prose import Text, say
from tutor.working.sheet import Sheet


class Split(NamedTuple):
    """Whether each of a cluster's rows `leaves` it, why, and which other splits are as right."""

    leaves: Bools
    why: Text
    options: Callable[[], Iterable[Bools]] | None = None
    allows: Callable[[list[list[int]]], bool] | None = None
    ties: Iterable[Text] = ()


PAIR_SPLIT = Split(np.array([False, True]), say("Two points can be split in only one way."))


class SplitRule(ABC):
    """Making one takes the steps that come before the first split.

    algorithm  Its lines of the pseudocode. Each split starts at the line `loop`.
    noun       What a cluster's score is called. It is also the height of the cluster's split.
    scoring    How a score is found. With none, the scores are neither asked for nor shown.
    choice     Which cluster is split, and `how`.
    """

    algorithm: tuple[str, str, str]
    loop: int
    noun: str
    scoring: Reason | None = None
    choice: Text
    how: Text

    def __init__(self, pairs: Pairs, table: Floats) -> None:
        self.pairs, self.table, self.scale = pairs, table, pairs.tie_scale
        self._bounds = np.full(len(table), -np.inf)

    @abstractmethod
    def score(self, clusters: list[Ints], sheet: Sheet) -> Floats:
        """Of each new cluster."""

    @abstractmethod
    def split(self, rows: Ints, sheet: Sheet) -> Split:
        """Divide the cluster in two."""

    def rebuild(self, rows: Ints) -> None:  # noqa: B027
        """Forget what was kept about a cluster: a student has split in another way."""

    def score_fields(self, clusters: list[Ints]) -> tuple[Axis, dict[str, Any]]:
        """The axis of these clusters, and the fields that every entry of their scores has."""
        axis = members_axis(self.pairs.rows, len(clusters), lambda n: clusters[n].tolist())
        ask = f"the {self.noun} of each new cluster of two points or more"
        return axis, {"ask": ask, "rule": self.scoring, "marks": 0.5, "least": self.pairs.least}

    def farthest(self, rows: Ints, most: int = 1) -> Ints:
        """The first `most` pairs of these rows that are farthest apart."""

        def later(n: int) -> Any:
            return -self.pairs.remoteness(self.table[rows[n]].take(rows[n + 1 :]))

        # No point has a farther one in a part than it had in the whole, so the bounds are kept.
        bounds = self._bounds[rows]
        found = np.array(least_pairs(bounds, later, self.scale, most))
        self._bounds[rows] = bounds
        return rows.take(found)
