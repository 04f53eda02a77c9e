"""Which multipliers are right: there are four ways to write them, and often a choice of values.

They are standard or augmented, and with or without their class's sign. Where more points lie on the
margin than are needed to fix it, weight can also pass between those.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Bools, Floats
from tutor.working.numbers import places_for

from .equations import MOST_SUPPORT, System, kept_exact, shape_of_rows
from .task import Task

# A student's rounded multiplier is taken to be the true one if it is this near.
NEAR = 0.02


class Convention(NamedTuple):
    """A system's multipliers as one kind of course writes them: a weight is sign × multiplier."""

    system: System
    signs: Floats
    values: Floats


def conventions(task: Task, systems: Sequence[System]) -> list[Convention]:
    """The usual one first: augmented multipliers carry the class's sign, standard ones do not."""
    ways = [task.signs, np.ones(len(task.signs))]
    return [
        Convention(s, signs, s.weights.astype(float) * signs + 0.0)
        for s in systems
        for signs in (ways[::-1] if s.augmented else ways)
    ]


def as_written(known: Sequence[Convention], written: Floats) -> System:
    """The system of the convention that these multipliers are most like, with their weights."""
    given = np.where(written == 0, np.nan, written)
    system, signs, _ = max(known, key=lambda convention: _likeness(convention.values, given))
    return system._replace(weights=kept_exact(system.weights, written * signs))


def nearest(task: Task, known: Sequence[Convention], on_edge: list[int], given: Floats) -> Floats:
    """The right multipliers that are most like those given. A blank is NaN."""
    found = [convention.values for convention in known]
    count = int(np.count_nonzero(~np.isnan(given)))
    if _likeness(found[0], given) == (count, count) and _closeness(found[0], given)[0] == count:
        return found[0]
    if 0 < len(on_edge) <= MOST_SUPPORT:
        moves = task.cached(("moves", *on_edge), lambda: _moves(task, on_edge))
        fitted = [_fitted(task, each, on_edge, moves, given) for each in known if moves.size]
        # The working explains the known sets, so another has to fit better than they do.
        least = min(count, 1 + max(_likeness(values, given)[0] for values in found))
        found += [values for values in fitted if _likeness(values, given)[0] >= least]
    likeness = [_likeness(values, given) for values in found]
    best = [values for values, like in zip(found, likeness) if like == max(likeness)]
    return best[0] if len(best) == 1 else max(best, key=lambda values: _closeness(values, given))


def _likeness(values: Floats, given: Floats) -> tuple[int, int]:
    """How many of the given numbers are near these values, and how many have their sign."""
    tolerance = np.maximum(NEAR * np.abs(values), 0.01 * (np.abs(values) > NEAR))
    near = np.abs(values - given) <= tolerance
    return int(near.sum()), int((np.sign(values) == np.sign(given)).sum())


def _closeness(values: Floats, given: Floats) -> tuple[int, int]:
    """How many of the given numbers are these values rounded, and how many are them exactly."""
    there = ~np.isnan(given)
    units = 10.0 ** -np.array([places_for(number, 9) for number in given[there]])
    over = (np.abs(values) - np.abs(given))[there] / np.minimum(units, 0.01)
    return int(((over >= -0.5) & (over < 1)).sum()), int((np.abs(over) < 1e-6).sum())


def _moves(task: Task, rows: list[int]) -> Floats:
    """Weight may pass between points on the edges in any way that leaves w and Σαy as they are."""
    return _null_space(np.column_stack([shape_of_rows(task, rows), np.ones(len(rows))]).T)


def _fitted(
    task: Task, convention: Convention, rows: list[int], moves: Floats, given: Floats
) -> Floats:
    """The convention's multipliers, moved towards those given and then, where blank, towards 0.

    A weight that passes its limit is pinned there, and the fit is made again.
    """
    values, signs = convention.values.copy(), convention.signs[rows]
    start, wanted = values[rows] * signs, given[rows] * signs
    least, most = task.bands.limits(task.signs[rows] if task.classes else np.sign(start))
    if convention.system.augmented:
        least, most = np.full((2, len(rows)), [[-np.inf], [np.inf]])
    pinned, blank, tolerance = (
        np.full(len(rows), np.nan),
        np.isnan(wanted),
        1e-11 * np.abs(start).max(),
    )
    for _ in rows:
        weights, free = start, moves
        for cells, aim in ((~np.isnan(pinned), pinned), (~blank, wanted), (blank, 0 * start)):
            weights, free = _closer(weights, free, cells, aim)
        excess = np.maximum(least - weights, weights - most)
        if excess.max() <= tolerance:
            values[rows] = np.where(np.abs(weights) > tolerance, weights, 0) * signs
            break
        pinned[excess.argmax()] = np.clip(weights, least, most)[excess.argmax()]
    return values


def _closer(weights: Floats, moves: Floats, cells: Bools, aim: Floats) -> tuple[Floats, Floats]:
    """Bring these cells as near to their aim as the moves allow; the moves left keep them there."""
    if not cells.any() or np.abs(moves[cells]).max(initial=0) < 1e-9:
        return weights, moves
    steps = np.linalg.lstsq(moves[cells], (aim - weights)[cells], rcond=1e-9)[0]
    return weights + moves @ steps, moves @ _null_space(moves[cells])


def _null_space(matrix: Floats) -> Floats:
    _, sizes, axes = np.linalg.svd(matrix)
    return np.asarray(axes[(sizes > 1e-9).sum() :].T)
