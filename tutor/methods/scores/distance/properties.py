"""The four properties of a metric, each checked on a table of distances."""

from typing import NamedTuple

import numpy as np

from tutor.toolkit.metrics import is_metric
from tutor.toolkit.pairs import Pairs, why_pair
from tutor.working.arrays import Bools, Floats
from tutor.working.formula import Formula, chain, math, result, total
from tutor.working.prose import Text, say
from tutor.working.ties import below, equal

# A true metric cannot fail, so only this many of its points are tried. Any other starts with them.
MOST_TRIED = 60


class Finding(NamedTuple):
    """`evidence` is a counter-example, or else why the property holds."""

    name: str
    title: str
    statement: Formula
    holds: bool
    evidence: Text


def _first(cells: Bools) -> tuple[int, int] | None:
    return divmod(int(cells.argmax()), len(cells)) if cells.any() else None


def _is(pairs: Pairs, table: Floats, a: int, b: int) -> Formula:
    return why_pair(pairs, table, a, b, [table[b, a]])


def non_negativity(pairs: Pairs, table: Floats) -> Finding:
    cell = _first(table < 0)
    evidence = say("#.", _is(pairs, table, *cell)) if cell else say("No distance is below 0.")
    return Finding("non-negativity", "Non-negativity", math("d(x, y) ≥ 0"), not cell, evidence)


def identity(pairs: Pairs, table: Floats) -> Finding:
    same = np.eye(len(table), dtype=bool)
    if pairs.space:
        _, kinds = np.unique(pairs.space.points + 0.0, axis=0, return_inverse=True)
        same = np.equal.outer(kinds.ravel(), kinds.ravel())
    cell = _first((table == 0) != same)
    if cell is None:
        evidence = say("Each point is 0 from itself, and no two different points are 0 apart.")
    elif same[cell]:
        evidence = say("#, which is not 0.", _is(pairs, table, *cell))
    else:
        evidence = say("#, though they are different points.", _is(pairs, table, *cell))
    statement = math('d(x, y) = 0" exactly when "x = y')
    return Finding("identity", "Identity", statement, not cell, evidence)


def symmetry(pairs: Pairs, table: Floats) -> Finding:
    cell = _first(~equal(table, table.T))
    if cell:
        evidence = say("#, but #.", _is(pairs, table, *cell), _is(pairs, table, *cell[::-1]))
    elif pairs.space:
        evidence = say("Exchanging the two points leaves the formula's value as it is.")
    else:
        evidence = say("The matrix is its own mirror image.")
    return Finding("symmetry", "Symmetry", math("d(x, y) = d(y, x)"), not cell, evidence)


def triangle(pairs: Pairs, table: Floats) -> Finding:
    statement, title = math("d(x, z) ≤ d(x, y) + d(y, z)"), "The triangle inequality"
    proven = pairs.space is not None and is_metric(pairs.space.metric)
    if len(table) < 3:
        return Finding("triangle", title, statement, True, say("There are only two points."))
    x, y, z = _tightest(table[:MOST_TRIED, :MOST_TRIED])
    # One counter-example settles it, but only every three points can show that there is none.
    if len(table) > MOST_TRIED and not proven and not below(table[x, y] + table[y, z], table[x, z]):
        x, y, z = _tightest(table)
    direct, legs = table[x, z], [table[x, y], table[y, z]]
    holds = not below(sum(legs), direct)
    detour = chain(
        math("# + #", pairs.between_rows(x, y), pairs.between_rows(y, z)),
        total(legs),
        result(sum(legs), [direct]),
    )
    straight = why_pair(pairs, table, x, z, [sum(legs)])
    if not holds:
        words = "#, but the way round is shorter: #."
    elif proven and len(table) > MOST_TRIED:
        words = "This metric always keeps it. For example, # and #."
    else:
        words = "Of every three points, the closest call is # against #."
    return Finding("triangle", title, statement, holds, say(words, straight, detour))


def _tightest(table: Floats) -> tuple[int, int, int]:
    """The x, y and z for which going by y adds least to going straight, or saves most."""
    straight = table.copy()
    np.fill_diagonal(straight, np.inf)
    shortest, by = np.full_like(table, np.inf), np.empty_like(table)
    for y in range(len(table)):
        np.minimum(shortest, np.add.outer(straight[:, y], straight[y], out=by), out=shortest)
    np.fill_diagonal(shortest, np.inf)
    failing = below(shortest, table)
    slack = np.where(failing | ~failing.any(), shortest - table, np.inf)
    x, z = divmod(int(slack.argmin()), len(table))
    return x, int((straight[x] + straight[:, z]).argmin()), z


CHECKS = (non_negativity, identity, symmetry, triangle)
