"""The ways to split rows on one attribute: at a threshold, by each value, or into two groups."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import DATA
from tutor.problem.refusal import quoted
from tutor.working.arrays import Bools, Floats, Ints

MOST_VALUES = 1_000
MOST_GROUPED = 12


class Split(NamedTuple):
    """A test of the attribute `at`: a branch for each of the `groups` of values, or a threshold."""

    at: int
    groups: Sequence[Sequence[int]] = ()
    threshold: float = np.nan

    def branches(self, values: Floats) -> Ints:
        """The branch that each value takes, or −1 if it has none."""
        if not self.groups:
            return (values > self.threshold).astype(np.intp)
        taken = np.full(max(int(values.max(initial=0)), *map(max, self.groups)) + 1, -1)
        for branch, group in enumerate(self.groups):
            taken[list(group)] = branch
        return taken[values.astype(np.intp)]

    def labels(self, data: Data, between: str = " or ") -> list[str]:
        """Sunny; Hot or Mild; ≤ 54."""
        if not self.groups:
            return [f"{sign} {self.threshold:.15g}".replace(" -", " −") for sign in "≤>"]
        return [between.join(data.categories[self.at][v] for v in group) for group in self.groups]

    def conditions(self, data: Data) -> list[str]:
        """Outlook = Sunny; Air in {Hot, Mild}; x ≤ 54."""
        name, labels = data.features[self.at], self.labels(data, ", ")
        if not self.groups:
            return [f"{name} {label}" for label in labels]
        return [
            f"{name} in {{{label}}}" if len(group) > 1 else f"{name} = {label}"
            for group, label in zip(self.groups, labels)
        ]


def typed(text: str) -> str:
    """A label or a condition, as a keyboard has it."""
    return text.replace("≤", "<=").replace("−", "-")


class Splits(NamedTuple):
    """The candidates. `sums` has, for each tally and each branch, a total for each candidate."""

    sums: Floats
    split: Callable[[int], Split]

    @property
    def size(self) -> int:
        return int(self.sums.shape[2])


def present(values: Floats) -> Ints:
    """The codes that a column of categories has."""
    return np.flatnonzero(np.bincount(values.astype(np.intp)))


def class_tallies(data: Data, weights: Floats | None) -> Floats:
    """For each class, every row's weight in it."""
    inside: Bools = np.equal.outer(range(len(data.classes)), data.labels)
    return inside.astype(float) if weights is None else inside * weights


def on_each_side(tallies: Floats) -> Floats:
    """For a cut after each row but the last, the sums before it and after it. Rows run last."""
    running = np.cumsum(tallies, axis=-1)
    sums = np.empty((len(tallies), 2, *running[0, ..., :-1].shape))
    sums[:, 0] = running[..., :-1]
    np.subtract(running[..., -1:], sums[:, 0], out=sums[:, 1])
    return sums


def at_thresholds(at: int, values: Floats, tallies: Floats) -> Splits:
    """Midway between each two neighbours that differ. The rows come in the order of `values`."""
    last = np.flatnonzero(values[1:] != values[:-1])

    def split(n: int) -> Split:
        low, high = values[last[n]], values[last[n] + 1]
        # As on paper, so that 0.4 lies at the midpoint of 0.1 and 0.7, and not just above it.
        middle = float(f"{(low + high) / 2:.15g}")
        return Split(at, threshold=middle if low <= middle < high else float(low))

    return Splits(on_each_side(tallies).take(last, axis=2), split)


def by_value(at: int, values: Floats, tallies: Floats, every: Ints) -> Splits:
    """The one candidate, with a branch for `every` value."""
    codes = values.astype(np.intp)
    sums = np.array([np.bincount(codes, tally, every[-1] + 1)[every] for tally in tallies], float)
    return Splits(sums[:, :, None], lambda _: Split(at, every[:, None].tolist()))


def in_two_groups(at: int, values: Floats, tallies: Floats) -> Splits:
    """Each way to set some of these rows' values apart from the rest, the fewest first."""
    codes = present(values)
    sides = _groupings(len(codes))
    sums = by_value(at, values, tallies, codes).sums[:, :, 0] @ sides

    def split(n: int) -> Split:
        return Split(at, [codes[side[:, n] > 0].tolist() for side in sides])

    return Splits(sums.swapaxes(0, 1), split)


@cache
def _groupings(size: int) -> Floats:
    """For each side and each value, 1 in the groupings that put it there."""
    groups = (g for n in range(1, size // 2 + 1) for g in combinations(range(size), n))
    # Two halves make one grouping, so only the half with the first value is kept.
    apart = [np.isin(range(size), g) for g in groups if 2 * len(g) < size or g[0] == 0]
    first = np.array(apart, dtype=float).reshape(-1, size).T
    return np.array([first, 1 - first])


def check_values(given: Given, data: Data, grouped: bool) -> None:
    most = MOST_GROUPED if grouped else MOST_VALUES
    for at in data.categories:
        if (size := len(present(data.points[:, at]))) > most:
            what = "to put into two groups" if grouped else "to branch on"
            cause = f"column {quoted(data.features[at])} has {size:,} values {what}, "
            fix = "Leave it out of `features`, or give it as `id` if it names the rows."
            raise given.refusal(DATA, f"{cause}and the limit is {most:,}.", fix)
