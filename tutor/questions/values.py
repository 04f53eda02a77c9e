"""An answer in a teacher's notation: M1 = (2, 10), and {A, B}."""

from collections.abc import Sequence
from typing import Any

from tutor.marking.answers.claims import axes_of
from tutor.marking.engine.scheme import cells_of
from tutor.marking.reports.model import along
from tutor.marking.reports.wording import shown
from tutor.working.entries import Axis, Entry, Groups, Numbers, Points, Position
from tutor.working.formula import Formula, Word, chain, formula, joined, point
from tutor.working.prose import Text, phrase, say

MOST_VALUES = 40


def in_words(value: Any, cells: Sequence[Position] = (), key: str = "") -> Text:
    """Of an entry, or these cells of it; of a list of entries; or of plain data under `key`."""
    if isinstance(value, Entry):
        return _of_entry(value, cells or cells_of(value))
    if isinstance(value, dict) and key == "q":
        table = [(s, *pair) for s, row in value.items() for pair in row.items()]
        return _series([say("$Q(#, #) = #$", *cell) for cell in table], ", ")
    if isinstance(value, dict):
        rows = [
            say("#: (#)" if isinstance(item, dict) else "#: #", str(key), in_words(item))
            for key, item in value.items()
        ]
        return _series(rows, "; ")
    if isinstance(value, list):
        parts = [
            say("(#)", in_words(x)) if _is_series(x) else in_words(x)
            for x in value[: MOST_VALUES + 1]
        ]
        parts = [in_words(value[0])] if len(value) == 1 else parts
        apart = any(isinstance(item, dict | Groups) for item in value)
        return _series(parts, "; " if apart else ", ") if parts else phrase("none")
    if isinstance(value, bool) or value is None:
        return phrase({True: "yes", False: "no", None: "undefined"}[value])
    return phrase(value)


def _is_series(value: Any) -> bool:
    value = value.value if isinstance(value, Points) else value
    return isinstance(value, list) and (len(value) > 1 or any(map(_is_series, value)))


def _of_entry(entry: Entry[Any], cells: Sequence[Position]) -> Text:
    axes = axes_of(entry)
    if not axes or not cells:
        return phrase(shown(entry, entry.value)) if not axes else phrase("none")
    if len(axes) == 1 and axes[0].listed and isinstance(entry, Numbers):
        return phrase(_row(entry, cells))
    if axes[-1].base and axes[-1].secret:
        # Which sets there are is part of the answer, so each is named.
        named = [(" ".join(map(Axis.label, axes, at)), at) for at in cells[: MOST_VALUES + 1]]
        return _series([say("#: #", name, entry.value[at]) for name, at in named], ", ")
    rows = along(cells, 0)[: MOST_VALUES + 1]
    if len(axes[0].names) == 1:
        return phrase(_row(entry, cells))
    if isinstance(entry, Numbers) and entry.mirrored:
        pairs = [(map(axes[0].label, at), entry.value[at]) for at in cells[: MOST_VALUES + 1]]
        return _series([say("# to #: #", *names, value) for names, value in pairs], ", ")
    if isinstance(entry, Numbers) and axes[0].label(0)[:1].isalpha():
        return _series(
            [phrase(chain(Word(axes[0].label(n)), _row(entry, at))) for n, at in rows], ", "
        )
    return _series([say("#: #", axes[0].label(n), _row(entry, at)) for n, at in rows], ", ")


def _row(entry: Entry[Any], cells: Sequence[Position]) -> Formula:
    def cell(at: Position) -> Formula:
        # Two centroids that differ must not print alike.
        rivals = entry.value[(slice(MOST_VALUES), *at[1:])] if at[1:] else ()
        return shown(entry, entry.value[at], rivals)

    return point(list(map(cell, cells[:200])))


def _series(parts: Sequence[Text], between: str) -> Text:
    parts = [*parts[:6], phrase("…")] if len(parts) > MOST_VALUES else parts
    return Text(tuple(piece for part in parts for piece in (between, *part.parts))[1:])


def briefly(value: Any) -> Formula | None:
    """For a table's cell: a number or a name, or a few of them. Otherwise None."""
    values = value if isinstance(value, list) else [value]
    found: list[Formula] = []
    for item in values[:9]:
        plain = item.plain() if isinstance(item, Entry) else item
        plain = plain if isinstance(plain, list) else [plain]
        if len(plain) > 8 or any(isinstance(x, list | dict | None) for x in plain):
            return None
        words = (("no", "yes")[x] if isinstance(x, bool) else x for x in plain)
        found += [formula(word, "result") for word in words]
    return None if not 0 < len(found) <= 8 else joined(", ", found) if found[1:] else found[0]
