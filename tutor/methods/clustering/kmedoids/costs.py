"""What a choice of medoids costs, and what each swap would."""

from typing import NamedTuple

import numpy as np

from tutor.toolkit.pairs import BAND
from tutor.working.arrays import Floats, Ints
from tutor.working.ties import below, smallest


class Trial(NamedTuple):
    """Some medoids, each point's distances to them, the clusters that they make, and the cost."""

    medoids: list[int]
    distances: Floats
    clusters: Ints
    cost: float


class Better(NamedTuple):
    """With this row as the medoid of this cluster, the cost would fall to this."""

    row: int
    cluster: int
    cost: float


def paid(distances: Floats, clusters: Ints) -> Floats:
    """Each point's distance to its own medoid."""
    return distances[np.arange(len(clusters)), clusters]


def swap_costs(table: Floats, medoids: list[int]) -> Floats:
    """The total cost with each point (row) in place of each medoid (column); NaN for a medoid.

    A point pays its distance to the newcomer or to its own medoid, whichever is less. If its own
    medoid is the one to go, its second nearest stands in.
    """
    distances = table[:, medoids]
    first, second = np.sort(np.column_stack([distances, np.full(len(table), np.inf)])).T[:2].copy()
    inside = np.eye(len(medoids))[distances.argmin(axis=1)]
    costs = np.empty(distances.shape)
    for start in range(0, len(table), BAND):
        band = table[start : start + BAND]
        staying = np.minimum(band, first)
        extra = (np.minimum(band, second) - staying) @ inside
        costs[start : start + BAND] = staying.sum(axis=1, keepdims=True) + extra
    costs[medoids] = np.nan
    return costs


def cheapest(costs: Floats) -> list[tuple[int, int]]:
    """Every (row, cluster) of least cost: by medoid first, then by row."""
    by_medoid = np.nan_to_num(costs.T.ravel(), nan=np.inf)
    if np.isnan(costs).all():
        return []
    return [(at % len(costs), at // len(costs)) for at in smallest(by_medoid)]


def better_swap(table: Floats, medoids: list[int]) -> Better | None:
    """The cheapest swap, if it would lower the cost."""
    costs, cost = swap_costs(table, medoids), table[:, medoids].min(axis=1).sum()
    found = (Better(*at, costs[at]) for at in cheapest(costs) if below(costs[at], cost))
    return next(found, None)


def swapped(medoids: list[int], row: int, cluster: int) -> list[int]:
    return [*medoids[:cluster], row, *medoids[cluster + 1 :]]


def in_place_of(old: list[int], new: list[int]) -> list[int]:
    """The new medoids, in an order that lets those that stay keep their numbers."""
    arrivals = (row for row in new if row not in old)
    return [row if row in new else next(arrivals) for row in old]
