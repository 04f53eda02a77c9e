"""Holding a student's claims against an entry, and putting their values in its place."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.marking.answers.claims import Claim, is_mirrored
from tutor.marking.answers.written import Written
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.entries import Clusters, Entry, Groups, Labels, Number, Numbers, Points, members


class Held(NamedTuple):
    """A claim at its place in the entry, once clusters are matched up.

    `own` is the entry's value there and `value` the student's. `share` is how much of it they gave.
    """

    claim: Claim
    position: tuple[int, ...]
    own: Any
    value: Any
    agrees: bool
    share: float = 1.0
    remark: str = ""


class Numbering:
    """How a student numbers the clusters, as their tables and their lists show it.

    Once `pinned` by a value for each cluster, it holds for the step's other such values.
    """

    def __init__(self, tables: dict[int, int] | None = None, pinned: bool = False) -> None:
        self.tables, self.pinned = tables or {}, pinned
        self.lists: dict[int, int] = {}


def hold(entry: Entry[Any], claims: Sequence[Claim], numbering: Numbering) -> list[Held]:
    if isinstance(entry, Numbers):
        return _hold_numbers(entry, claims, numbering)
    if isinstance(entry, Number):
        return [Held(c, (), entry.value, c.value.value, _fits(entry, c)) for c in claims]
    if isinstance(entry, Labels):
        return [_hold_label(entry, claim, numbering) for claim in claims]
    if isinstance(entry, Clusters):
        return [_hold_clusters(entry, claim, numbering) for claim in claims]
    return [Held(c, (), entry.value, c.value, accepts(entry, c.value)) for c in claims]


def fingerprint(entry: Entry[Any]) -> Hashable:
    """Equal for entries that hold claims alike; None if that cannot be told from the value."""
    if isinstance(entry, Numbers) and not entry.nearest and not entry.units:
        return entry.value.tobytes()
    if isinstance(entry, Clusters) and not entry.allows and not entry.options:
        return entry.value.tobytes(), entry.k, None if entry.tied is None else entry.tied.tobytes()
    return None


def _fits(entry: Number, claim: Claim) -> bool:
    allowed = entry.allows is not None and entry.allows(claim.value.value)
    return bool(allowed or claim.value.matches(entry.value))


def accepts(entry: Entry[Any], value: Any) -> bool:
    """Whether this choice is the entry's own, or as right."""
    if same(entry, value, entry.value):
        return True
    if entry.allows is not None:
        return bool(entry.allows(value))
    if isinstance(entry, Clusters | Labels) and entry.tied is not None:
        return bool(well_placed(entry, value).all())
    return entry.options is not None and any(same(entry, value, o) for o in entry.options())


def well_placed(entry: Clusters | Labels, value: Ints) -> Bools:
    """The rows that have the entry's own cluster or label, or one that ties with it."""
    placed: Bools = value == entry.value
    if entry.tied is not None and entry.tied.size:
        inside = (value >= 0) & (value < entry.tied.shape[1])
        placed |= inside & entry.tied[np.arange(len(value)), np.where(inside, value, 0)]
    return placed


def same(entry: Entry[Any], a: Any, b: Any) -> bool:
    if isinstance(entry, Groups):
        return sorted(map(sorted, a)) == sorted(map(sorted, b))
    if isinstance(entry, Points) and not entry.ordered:
        return sorted(a) == sorted(b)
    return bool(np.array_equal(a, b, equal_nan=isinstance(entry, Numbers | Number)))


def nearest_to(entry: Numbers, claims: Sequence[Claim]) -> Floats:
    """The entry's value; where many are right, the one that is most like the claims."""
    if entry.nearest is None or not claims:
        return entry.value
    given = np.full(entry.value.shape, np.nan)
    for claim in claims:
        given[claim.position] = claim.value.value
    return entry.nearest(given)


def _hold_numbers(entry: Numbers, claims: Sequence[Claim], numbering: Numbering) -> list[Held]:
    def held(right: Floats, indices: Sequence[tuple[int, ...]]) -> list[Held]:
        cells = _cells(right, claims, indices)
        if entry.units is None:
            return cells
        factor, shift = (np.broadcast_to(part, right.shape) for part in entry.units[:2])
        # The solver carries on in its own units.
        other = [
            cell._replace(value=(cell.value - shift[at]) / factor[at], remark=entry.units.remark)
            for cell, at in zip(_cells(right * factor + shift, claims, indices), indices)
        ]
        agreeing = sum(cell.agrees for cell in other)
        is_meant = 2 * agreeing > len(other) and agreeing > sum(cell.agrees for cell in cells)
        return other if is_meant else cells

    indices, right = [claim.position for claim in claims], nearest_to(entry, claims)
    cells = held(right, indices)
    for n, axis in enumerate(entry.axes):
        if not axis.unordered:
            continue
        if n or not numbering.pinned:
            agreeing = _mostly_agree(cells, n)
            numbering.tables = {} if agreeing else _matched_up(right, claims, n, numbering.tables)
            if (
                entry.units
                and not agreeing
                and not any(k != v for k, v in numbering.tables.items())
            ):
                other = right * entry.units.factor + entry.units.shift
                numbering.tables = _matched_up(other, claims, n, numbering.tables)
        if order := numbering.tables:
            cells = held(
                right, [(*at[:n], order.get(at[n], at[n]), *at[n + 1 :]) for at in indices]
            )
        if not n and len(cells) == right.size and all(cell.agrees for cell in cells):
            numbering.pinned = numbering.pinned or _rows_differ(right)
    return cells


def _cells(
    right: Floats, claims: Sequence[Claim], indices: Sequence[tuple[int, ...]]
) -> list[Held]:
    return [
        Held(claim, at, right.item(at), claim.value.value, _matches_cell(claim.value, right, at))
        for claim, at in zip(claims, indices)
    ]


def _matches_cell(number: Written, right: Floats, at: tuple[int, ...]) -> bool:
    """Three figures suffice, unless they fit another value of the same row or column too."""
    own = right.item(at)
    if not number.matches(own) or not number.needs_figures(own):
        return number.matches(own)
    lines = (np.moveaxis(right, n, -1)[at[:n] + at[n + 1 :]].tolist() for n in range(len(at)))
    return not any(number.matches(v) and abs(v - own) >= 0.1 for line in lines for v in line)


def _rows_differ(values: Floats) -> bool:
    rows = np.round(values.reshape(len(values), -1), 1).tolist()
    return len(set(map(tuple, rows))) == len(rows)


def _mostly_agree(cells: Sequence[Held], axis: int) -> bool:
    """Whether each cluster is mostly right under the number that the student gave it."""
    balance: Counter[int] = Counter()
    for cell in cells:
        balance[cell.position[axis]] += 1 if cell.agrees else -2
    return min(balance.values(), default=1) > 0


def _matched_up(
    right: Floats, claims: Sequence[Claim], axis: int, usual: dict[int, int]
) -> dict[int, int]:
    """Pair each of the student's clusters with the entry's that it mostly agrees with."""
    size = right.shape[axis]
    theirs: dict[int, list[Claim]] = {n: [] for n in range(size)}
    for claim in claims:
        theirs[claim.position[axis]].append(claim)

    def agreement(given: int, own: int) -> float:
        cells = theirs[given]
        places = ((*c.position[:axis], own, *c.position[axis + 1 :]) for c in cells)
        return sum(c.value.matches(right.item(at)) for c, at in zip(cells, places)) / len(cells)

    shares = {(n, own): agreement(n, own) for n in theirs if theirs[n] for own in range(size)}
    likely = {pair: share for pair, share in shares.items() if share > 0.5}
    # In a row of a table, one value that fits another column is only chance.
    is_chance = axis and len(claims) > 2 and sum(len(theirs[n]) for n, _ in likely) < 2
    return _paired({} if is_chance else likely, size, size, usual)


def _paired(
    likeness: dict[tuple[int, int], float], theirs: int, own: int, usual: dict[int, int]
) -> dict[int, int]:
    """The most alike first; then the `usual` pairs; then whatever is left, in order."""
    ranked = sorted(likeness, key=lambda p: (-likeness[p], p[1] != usual.get(p[0], p[0])))
    order: dict[int, int] = {}
    for given, mine in [*ranked, *((n, usual.get(n, n)) for n in range(theirs))]:
        if given not in order and mine not in order.values() and mine < own:
            order[given] = mine
    free = (n for n in range(theirs + own) if n not in order.values())
    return order | dict(zip([n for n in range(theirs) if n not in order], free))


def _hold_label(entry: Labels, claim: Claim, numbering: Numbering) -> Held:
    row, readings = claim.position[0], [claim.value]
    if entry.among.unordered:
        readings += [
            o[claim.value] for o in (numbering.tables, numbering.lists) if claim.value in o
        ]
    own = int(entry.value[row])
    right = [
        n
        for n in readings
        if n == own or (entry.tied is not None and n < entry.tied.shape[1] and entry.tied[row, n])
    ]
    return Held(claim, claim.position, own, (right or readings)[0], bool(right))


def _hold_clusters(entry: Clusters, claim: Claim, numbering: Numbering) -> Held:
    groups: list[list[int]] = claim.value
    listed = [row for rows in groups for row in rows]
    if len(set(listed)) < len(listed):
        return Held(claim, (), entry.value, None, False)
    k = max(entry.k, int(entry.value.max(initial=0)) + 1)
    fitting = entry.value[:, None] == np.arange(k)
    if entry.tied is not None and entry.tied.shape == fitting.shape:
        fitting = fitting | entry.tied
    shares = {
        (n, own): s
        for n, rows in enumerate(groups)
        if rows
        for own, s in enumerate(fitting[rows].sum(axis=0) / len(rows))
        if s
    }
    # A large group has the first claim on a cluster that two groups share.
    likeness = {
        (n, own): (share == 1) + share * len(groups[n]) / len(fitting)
        for (n, own), share in shares.items()
    }
    order = numbering.lists = _paired(likeness, len(groups), k, {})
    value: Ints = np.full(len(entry.value), -1, dtype=np.intp)
    for n, rows in enumerate(groups):
        value[rows] = order[n]
    if accepts(entry, value):
        return Held(claim, (), entry.value, value, True)
    whole = [set(rows) for rows in members(entry.value, k)]
    if listed and all(set(rows) in whole for rows in groups if rows):
        return Held(
            claim, (), entry.value, entry.value, True, len(listed) / (entry.value >= 0).sum()
        )
    return Held(claim, (), entry.value, value, False)


def adopted(entry: Entry[Any], cells: Collection[Held], held: Collection[Held]) -> Any:
    """The entry's value with these of the `held` cells put in.

    It is left as it is if they would make the rest of the problem trivial or impossible.
    """
    wrong = [cell for cell in cells if not cell.agrees]
    value: Any
    if isinstance(entry, Numbers | Labels):
        value = entry.value.copy()
        if isinstance(entry, Numbers) and entry.nearest is not None:
            if not wrong and not entry.allows:
                return entry.value
            for cell in held:
                value[cell.position] = cell.own
        for cell in cells:
            value[cell.position] = cell.value
            if is_mirrored(entry):
                value[cell.position[::-1]] = cell.value
    else:
        value = next(iter(cells)).value
    usable = not wrong or (
        _can_be_carried(entry, value, held) and (not entry.possible or entry.possible(value))
    )
    return value if usable else entry.value


def _can_be_carried(entry: Entry[Any], value: Any, held: Collection[Held]) -> bool:
    if isinstance(entry, Numbers | Number):
        given, own = {cell.value for cell in held}, {cell.own for cell in held}
        all_alike = len(given) == 1 and len(held) > 1
        if all_alike and (given == {0} or (len(own) > 1 and len(held) > 2)):
            return False
        return all(entry.least <= number and abs(number) < 1e100 for number in given)
    if isinstance(entry, Clusters):
        return value is not None and (len(set(value)) > 1 or len(set(entry.value)) == 1)
    if isinstance(entry, Groups):
        rows = [row for inside in value for row in inside]
        known = not entry.among or all(sorted(g) in map(sorted, entry.among) for g in value)
        return (
            known and all(value) and len(value) == len(entry.value) and len(set(rows)) == len(rows)
        )
    return not isinstance(entry, Points) or 0 < len(set(value)) == len(value)
