"""The keys of a soft clustering: the memberships to start from, and when to stop."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import Key, number, whole
from tutor.problem.scalars import fold
from tutor.working.arrays import Floats
from tutor.working.prose import counted

from ..keys import SEED
from ..named_arrays import NAMED_ARRAY, order_of
from ..partition import K, read_k
from ..space import rows_of

MOST_ITERATIONS, USUAL_TOLERANCE = 300, 1e-6
# Iterations worked in full, when the problem says where to stop and when it does not.
ASKED_IN_FULL, UNASKED_IN_FULL = 10, 2
# Memberships times features: in one iteration, and in all of them.
MOST_AT_ONCE, MOST_WORK = 20_000_000, 6_000_000_000
# Three thirds written as 0.33 fall short of 1.
SUM_TOLERANCE = 0.02
MEMBERSHIPS = Key(
    "memberships",
    NAMED_ARRAY,
    "Where to start: each point's share in each cluster.",
    aliases=("membership", "responsibilities"),
    says="Start from the memberships #.",
)
ITERATIONS = Key(
    "iterations",
    whole(least=1, most=10_000),
    "Stop after this many. Default: until it settles.",
    says="Stop after # iteration(s).",
)
TOLERANCE = Key(
    "tolerance",
    number(least=0, most=1),
    "Stop when no membership changes by more than this. Default: 0.000001.",
    aliases=("epsilon",),
    says="Stop when no membership changes by more than #.",
)
SOFT_KEYS = (K, MEMBERSHIPS, ITERATIONS, TOLERANCE, SEED)


class Stop(NamedTuple):
    """When to stop, as far as the problem says."""

    iterations: int | None
    tolerance: float | None

    @property
    def limit(self) -> int:
        return self.iterations or MOST_ITERATIONS

    @property
    def in_full(self) -> int:
        """How many iterations are worked in full."""
        return UNASKED_IN_FULL if self == (None, None) else ASKED_IN_FULL

    @property
    def threshold(self) -> float:
        """The change at which it has settled. Iterations that are asked for are all run."""
        if self.tolerance is not None:
            return self.tolerance
        return 0.0 if self.iterations else USUAL_TOLERANCE


def read_stop(given: Given, data: Data, k: int) -> Stop:
    stop, work = Stop(given.get(ITERATIONS), given.get(TOLERANCE)), data.points.size * k
    if work > MOST_AT_ONCE:
        cause = f"{k:,} soft clusters of {data.points.size:,} values is past the limit."
        raise given.refusal(K, cause, f"Keep k × rows × features within {MOST_AT_ONCE:,}.")
    if work * stop.limit > MOST_WORK:
        cause = f"{stop.limit:,} iterations on this much data is past the limit."
        raise given.refusal(ITERATIONS, cause, f"Ask for {MOST_WORK // work:,} at most.")
    return stop


def read_memberships(given: Given, data: Data) -> Floats:
    """A row for each point. Books that print a row for each cluster are read too."""
    table, names, across = given.need(MEMBERSHIPS)
    size = len(data)
    if table.ndim != 2 or size not in table.shape:
        cause = f"`memberships` needs a row for each of the {counted(size, 'point')}."
        raise given.refusal(MEMBERSHIPS, cause, "Write it like `[[0.8, 0.2], [0.3, 0.7], ...]`.")
    only_columns_add_up = add_to_1(table.T).all() and not add_to_1(table).all()
    if table.shape[1] == size and (len(table) != size or only_columns_add_up):
        table, names = table.T, across
    if names:
        table = _in_order(given, table, names, data)
    read_k(given, size, MEMBERSHIPS, table.shape[1])
    if ((table < 0) | (table > 1)).any():
        cause = "a membership is outside 0 to 1."
        raise given.refusal(MEMBERSHIPS, cause, "Write each as a share, like 0.8.")
    if not (whole_rows := add_to_1(table)).all():
        row = int(whole_rows.argmin())
        cause = f"the memberships of {data.names[row]} add up to {table[row].sum():.6g}."
        raise given.refusal(MEMBERSHIPS, cause, "Make each point's add up to 1.")
    if not (used := table.any(axis=0)).all():
        cause = f"no point has a share in cluster {used.argmin() + 1}."
        raise given.refusal(MEMBERSHIPS, cause, "Give it a share, or remove that column.")
    return table


def _in_order(given: Given, table: Floats, names: Sequence[str], data: Data) -> Floats:
    """Rows that are called as the points are, by name or by value, are put in the points' order."""
    if order := order_of(names, data.names, data.points.tolist(), rows_of(data).labels):
        return table[order]
    rows = {fold(name): row for row, name in enumerate(names)}
    if any(rows.get(fold(point), row) != row for row, point in enumerate(data.names)):
        missing = next(point for point in data.names if fold(point) not in rows)
        cause = f"`memberships` has no row for {missing}."
        raise given.refusal(MEMBERSHIPS, cause, "Give each row the name of its point in the data.")
    return table


def add_to_1(table: Floats) -> Any:
    return np.abs(table.sum(axis=-1) - 1) <= SUM_TOLERANCE + 1e-12
