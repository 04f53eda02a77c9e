"""An entry's value as a student would type it, and how to say what to type."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import Any

from tutor.marking.answers.claims import axes_of, is_mirrored
from tutor.marking.answers.file import quoted
from tutor.problem.nodes import Lazy
from tutor.problem.scalars import fold, to_number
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
    members,
)
from tutor.working.hypotheses import ANY, NONE
from tutor.working.numbers import digits, places_for
from tutor.working.sheet import MOST_MARKED

MOST_CHOICES = 8


def typed_names(axis: Axis) -> Sequence[str]:
    """Points in one dimension go by their values, where those tell them apart."""
    if axis.base and (values := typed_names(axis.base)) is not axis.base.names:
        return Lazy(lambda n: " ".join(values[r] for r in axis.members[n]), range(len(axis.names)))
    if axis.unordered and axis.labels:
        return axis.labels
    if not axis.labels or axis.points is None or len(axis.names) > MOST_MARKED:
        return axis.names
    labels = [label.replace("−", "-") for label in axis.labels]
    distinct = len({*labels, *map(fold, axis.names)}) == 2 * len(labels)
    whole = [to_number(label) for label in labels] == axis.points[:, 0].tolist()
    return labels if distinct and whole else axis.names


def model(entry: Entry[Any], cells: Sequence[Position], depth: int = 0) -> str:
    """These cells on one line of YAML. They share their first `depth` positions."""
    axes = axes_of(entry)
    if depth == len(axes):
        return _value(entry, cells[0])
    parts = {place: model(entry, inner, depth + 1) for place, inner in along(cells, depth)}
    if is_listed(entry, depth, parts):
        return _list(parts.values())
    names = typed_names(axes[depth])
    return "{" + ", ".join(f"{quoted(names[n])}: {text}" for n, text in parts.items()) + "}"


def along(cells: Sequence[Position], depth: int) -> list[tuple[int, list[Position]]]:
    """The cells, by their position on one axis."""
    return [(place, list(inner)) for place, inner in groupby(cells, lambda cell: cell[depth])]


def is_listed(entry: Entry[Any], depth: int, places: Collection[int]) -> bool:
    """Whether these places on an axis are written as a list, which has no gaps, or by name."""
    in_triangle = is_mirrored(entry) and depth > 0
    return (in_triangle or axes_of(entry)[depth].listed) and max(places, default=-1) < len(places)


def _value(entry: Entry[Any], cell: Position) -> str:
    if isinstance(entry, Numbers):
        # Where many values are right, rough ones could be taken for another right set.
        return _number(entry.value[cell], 3 if entry.nearest is None else 6)
    if isinstance(entry, Number):
        return _number(entry.value, 3)
    if isinstance(entry, Label | Labels):
        label = entry.value[cell] if isinstance(entry, Labels) else entry.value
        return quoted(typed_names(entry.among)[label])
    if isinstance(entry, Hypotheses):
        each = [_list(v if v in (ANY, NONE) else quoted(v) for v in h) for h in entry.value]
        return each[0] if entry.single else _list(each) if each else "none"
    assert isinstance(entry, Points | Groups | Clusters)
    names = typed_names(entry.rows)
    if isinstance(entry, Points):
        return _list(quoted(names[row]) for row in entry.value) if entry.value else "none"
    sets = members(entry.value, entry.k) if isinstance(entry, Clusters) else entry.value
    return (
        _list(_list(quoted(names[row]) for row in rows) for rows in sets) if any(sets) else "none"
    )


def _number(value: float, figures: int) -> str:
    return digits(value, places_for(value, 2, figures)).replace("−", "-")


def _list(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def form(entry: Entry[Any], in_file: bool = False) -> str:
    """How one value of the entry is typed, at the prompt or in YAML. It gives nothing away."""
    if isinstance(entry, Label | Labels):
        names = list(typed_names(entry.among)[: MOST_CHOICES + 1])
        if entry.among.secret or len(names) > MOST_CHOICES:
            return "a name"
        return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    if isinstance(entry, Points | Groups | Clusters):
        kind = "values" if typed_names(entry.rows) is not entry.rows.names else "names"
        a, b, c = "123" if kind == "values" else "UVW"
        if isinstance(entry, Points) and entry.rows.base and entry.rows.secret:
            is_rule = entry.rows.holds_rules
            return "rules, like U V -> W; U -> W" if is_rule else "sets, like {U, V} {U, W}"
        if isinstance(entry, Points):
            example = f"[{a}, {b}]" if in_file else f"{a} {b}"
            return f"{kind}{' in order' * entry.ordered}, like {example}"
        example = f"[[{a}, {b}], [{c}]]" if in_file else f"{{{a}, {b}}} {{{c}}}"
        return f"groups of {kind}, like {example}"
    if isinstance(entry, Hypotheses):
        how = (
            "a hypothesis like <U, ?, V>"
            if entry.single
            else "a set like <U, ?, ?> <?, ?, V>, or none"
        )
        return how + ", or same" * (entry.before is not None)
    return "a number"


def heads(axis: Axis) -> str:
    """M1, M2, M3; the middle of a long list is left out."""
    names = list(typed_names(axis))
    return ", ".join(names if len(names) <= MOST_CHOICES else [*names[:3], "...", names[-1]])
