"""Naming an entry's parts, and showing their values, in reports and at the prompt."""

from collections.abc import Sequence
from typing import Any

from tutor.marking.answers.claims import axes_of
from tutor.working.entries import (
    Axis,
    Clusters,
    Entry,
    Groups,
    Hypotheses,
    Label,
    Labels,
    Number,
    Numbers,
    Points,
    Position,
    Reason,
    members,
)
from tutor.working.formula import Formula, Word, group, joined, result
from tutor.working.hypotheses import angled, as_set
from tutor.working.sheet import Filed


def step_name(filed: Filed) -> str:
    """Iteration 2, or Answer, or nothing for an entry at the top of the file."""
    name = ", ".join(filed.step if filed.path else ["answer"])
    # A single letter is a symbol, as in `k 2`.
    return name if name[1:2] == " " else name[:1].upper() + name[1:]


def entry_name(filed: Filed) -> str:
    name = filed.path[-1] if filed.path else ", item ".join(filed.answer_path[1:])
    return "SSE" if name == "sse" else name.replace("_", " ")


def cell_name(entry: Entry[Any], index: Position) -> str:
    """C1 to M2. An axis of one place needs no naming."""
    named = [axis.label(n) for axis, n in zip(axes_of(entry), index) if len(axis.names) > 1]
    return ", ".join(named)


def is_point(entry: Entry[Any]) -> bool:
    """Whether the last axis runs along one point or vector, which is spoken of whole."""
    last = entry.axes[-1] if isinstance(entry, Numbers) and entry.axes else None
    return bool(last and last.listed and not last.unordered and len(last.names) <= 6)


def shown(entry: Entry[Any], value: Any, rivals: Sequence[float] = ()) -> Formula:
    """One cell's value, or the whole of an entry that has no cells."""
    if isinstance(entry, Numbers | Number):
        return result(value, rivals)
    if isinstance(entry, Label | Labels):
        return Word(entry.among.label(value))
    if isinstance(entry, Hypotheses):
        # Without spaces, none is broken at the end of a line.
        return Word(angled(value[0], ",")) if entry.single else as_set(value, ",")
    assert isinstance(entry, Points | Groups | Clusters)
    if isinstance(entry, Points) and entry.ordered and value:
        return joined(", ", [entry.rows.label(row) for row in value], most=40)
    if isinstance(entry, Points):
        return _braced(entry.rows, value) if value else Word("none")
    sets = members(value, entry.k) if isinstance(entry, Clusters) else value
    return joined(", ", [_braced(entry.rows, rows) for rows in sets]) if any(sets) else Word("none")


def _braced(axis: Axis, rows: Sequence[int]) -> Formula:
    return group([axis.label(row) for row in rows])


def reasons(entry: Entry[Any], cells: Sequence[Position]) -> list[Reason]:
    """The arithmetic of these cells, each piece once. The cells of `Clusters` are its rows."""
    found: list[Reason] = []
    for cell in cells if entry.why else ():
        assert entry.why
        if (reason := entry.why(*cell)) not in found:
            found.append(reason)
    return found
