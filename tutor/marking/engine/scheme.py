"""The mark scheme: which cells are asked for, and what a set of verdicts is worth."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from tutor.marking.answers.claims import is_mirrored
from tutor.marking.answers.file import NOWHERE, SHOWN, Answers, children
from tutor.problem.nodes import Scalar, as_text
from tutor.working.entries import Entry, Labels, Numbers, Position
from tutor.working.sheet import Filed

from .compare import nearest_to
from .following import Following
from .marks import Mark

# When only a few entries are asked for, a table of more cells than this is sampled.
SMALL_TABLE = 6
# In a short problem one entry is a large part of the marks.
KEPT_AFTER_ONE_SLIP = 0.7
# The prompt notes these in an answer file, so that the file is marked as the prompt marked it.
_SAMPLED, _MENDED = (SHOWN, "other rows"), (SHOWN, "mended")
SECOND_TRY, TOO_LATE = "at the second try", "after the value was shown"
_WORTH = {SECOND_TRY: 0.5, TOO_LATE: 0.0}


def note_sampled(answers: Answers) -> None:
    answers.put(_SAMPLED, Scalar("not asked for", NOWHERE))


def was_sampled(answers: Answers) -> bool:
    return answers.find(_SAMPLED) is not None


def note_mended(answers: Answers, at: str, when: str) -> None:
    if mended(answers).get(at) != TOO_LATE:
        answers.put((*_MENDED, at), Scalar(when, NOWHERE))


def mended(answers: Answers) -> dict[str, str]:
    """When each value was put right that was not so at first, by its path."""
    found = answers.find(_MENDED)
    noted = {part.key: as_text(part.node) for part in children(found)} if found else {}
    return {at: when for at, when in noted.items() if when in _WORTH}


class Task(NamedTuple):
    """An entry that earns marks, and the cells of it that are asked for."""

    filed: Filed
    cells: list[Position]


def cells_of(entry: Entry[Any]) -> list[Position]:
    if isinstance(entry, Labels):
        return [(row,) for row in range(len(entry.value))]
    if not isinstance(entry, Numbers):
        return [()]
    asked = entry.asked_cells
    if entry.mirrored and entry.asked is None:
        asked = np.tril(asked, -1)
    return list(map(tuple, np.argwhere(asked).tolist()))


def tasks(records: Sequence[Filed], few: bool = False) -> Iterator[Task]:
    """With `few`, only enough of a table to show the skill, and less when it comes again."""
    met: Counter[str] = Counter()
    for filed in records:
        entry = filed.entry
        cells = cells_of(entry) if entry.marks and filed.place and not entry.moot else []
        if (
            few
            and isinstance(entry, Numbers)
            and len(cells) > SMALL_TABLE
            and not filed.answer_path
        ):
            cells = _sampled(entry, cells, met[entry.key])
            met[entry.key] += 1
        if cells:
            yield Task(filed, cells)


def _sampled(entry: Numbers, cells: list[Position], turn: int) -> list[Position]:
    rows: dict[int, list[Position]] = {}
    for cell in cells:
        rows.setdefault(cell[0], []).append(cell)
    # A row with a 0 in it asks less of the student.
    without_zeros = [row for row in rows.values() if all(entry.value[cell] for cell in row)]
    usable = without_zeros or list(rows.values())
    chosen: list[Position] = []
    for row in (usable * 2)[turn * 3 % len(usable) :][: len(usable)]:
        if len(chosen) < (2 if turn else 3):
            chosen += row
    return sorted(chosen)


class Score(NamedTuple):
    share: float
    left_out: list[tuple[Filed, float]]


def _needed(filed: Filed, run: Following) -> list[Position]:
    """Where many arrays are right: the cells that are not 0 in the one that the student means."""
    entry = filed.entry
    if not isinstance(entry, Numbers) or entry.nearest is None:
        return []
    held = [seen.held for seen in run.seen.values() if seen.filed.place == filed.place]
    nearest = np.nan_to_num(nearest_to(entry, [h.claim for h in held]))
    meant = set(map(tuple, np.argwhere(nearest).tolist()))
    return sorted(meant | {h.position for h in held if not h.agrees})


def scored(run: Following, marks: Mapping[str, Mark], few: bool) -> Score:
    """The share of this run's marks that the student earns. Each entry counts by its weight."""
    credit: dict[tuple[str, ...], dict[Position, float]] = {}
    late = mended(run.submission.answers)
    for at, (filed, held, _) in run.seen.items():
        if at in marks:
            earns = marks[at].earns * _WORTH.get(late.get(at, ""), 1.0)
            mirrored = is_mirrored(filed.entry)
            cells = credit.setdefault(filed.place, {})
            for cell in {held.position, held.position[::-1] if mirrored else held.position}:
                cells[cell] = min(cells.get(cell, 1.0), held.share * earns)
    earned = possible = 0.0
    left_out = []
    for filed, asked in tasks(run.tape.records, few):
        asked = _needed(filed, run) or asked
        given = [credit[filed.place][c] for c in asked if c in credit.get(filed.place, ())]
        earned += filed.entry.marks * sum(given) / len(asked)
        possible += filed.entry.marks
        if len(given) < len(asked):
            left_out.append((filed, 1 - len(given) / len(asked)))
    share = earned / possible if possible else 0.0
    # To put one slip right must not earn less than to leave it.
    entries = {marks[at].entry for at in late if at in marks}
    if len(entries) == 1 and not left_out and all(mark.earns for mark in marks.values()):
        share = max(share, KEPT_AFTER_ONE_SLIP * bool(share))
    return Score(share, left_out)
