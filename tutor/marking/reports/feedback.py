"""What to tell a student about a slip: what they wrote, what is right, and how it came about."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from tutor.marking.engine.compare import same, well_placed
from tutor.marking.engine.following import Seen
from tutor.marking.engine.marks import Mark, selecting
from tutor.working.entries import Clusters, Hypotheses, Label, Labels, Position
from tutor.working.formula import Formula, Word, point
from tutor.working.hypotheses import angled
from tutor.working.prose import Text, listed, say

from .wording import cell_name, is_point, reasons, shown

MOST_REASONS = 3
_MINUS = re.compile(r"^-(?=[\d.])")


class Spot(NamedTuple):
    """Marks that are spoken of as one: a cell, or the coordinates of a point."""

    marks: list[Mark]

    @property
    def wrong(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.verdict == "wrong"]

    @property
    def name(self) -> str:
        seen = self.marks[0].seen
        return cell_name(seen.filed.entry, _spot(self.marks[0])) if seen else ""


def spots(marks: Sequence[Mark]) -> list[Spot]:
    """The marks of one entry."""
    return [Spot(list(together)) for _, together in groupby(marks, _spot)]


def _spot(mark: Mark) -> Position:
    seen = mark.seen
    if seen is None:
        return ()
    index = seen.held.claim.position
    return index[:-1] if is_point(seen.filed.entry) else index


def explained(spot: Spot, indent: int = 1, sentence: bool = True) -> Iterator[Text]:
    """`sentence` is whether to describe the known mistake, if it is one."""
    first = spot.wrong[0]
    if first.seen is not None:
        yield from (text._replace(indent=indent) for text in _correction(spot))
    is_label = first.seen is not None and isinstance(first.seen.filed.entry, Label | Labels)
    if first.mistake and is_label and not first.mistake.convention:
        # With so few answers to choose from, any slip might have given this one.
        yield say("One slip that gives this: #.", first.mistake.name, indent=indent)
    elif first.mistake and sentence:
        words = "# `#` selects that." if first.mistake.convention else "#"
        yield say(words, say(first.mistake.sentence), selecting(first.mistake), indent=indent)
    elif first.remark and all(mark.remark == first.remark for mark in spot.wrong):
        yield say("#", first.remark, indent=indent)


def nudge(mark: Mark) -> list[Text]:
    """What can be said of a wrong number without giving the right one."""
    if not mark.is_number:
        return []
    words = say(mark.mistake.sentence) if mark.mistake else mark.remark
    return [say("#", words)] if words else []


def _correction(spot: Spot) -> Iterator[Text]:
    given = point([Word(_MINUS.sub("−", mark.given)) for mark in spot.marks])
    own = [seen for mark in spot.marks if (seen := mark.own or mark.true)]
    true = [seen for mark in spot.marks if (seen := mark.true)]
    if len(true) == len(own) and all(map(_alike, true, own)):
        own = true
        yield say("You wrote #. It should be #.", given, _value(true))
    else:
        truly = say(" (the true working has #)", _value(true)) if len(true) == len(own) else ""
        yield say("You wrote #. Your own earlier entries give ##.", given, _value(own), truly)
    wrong = [seen for seen, mark in zip(own, spot.marks) if mark.verdict == "wrong"]
    entry = wrong[0].filed.entry
    if isinstance(entry, Hypotheses) and set(wrong[0].held.value) & set(wrong[0].held.own):
        theirs, right = wrong[0].held.value, wrong[0].held.own
        for words, these, those in (("Add #.", right, theirs), ("Remove #.", theirs, right)):
            if odd := [angled(h, ",") for h in these if h not in those]:
                yield say(words, listed(odd))
    if isinstance(entry, Clusters):
        yield from _misplaced(entry, wrong[0].held.value)
    else:
        for reason in reasons(entry, [seen.held.position for seen in wrong[:MOST_REASONS]]):
            yield say("#", reason)


def _alike(a: Seen, b: Seen) -> bool:
    if a.is_number:
        # As near as rounding on the way would leave them.
        return bool(np.isclose(a.held.own, b.held.own, rtol=4e-3, atol=0, equal_nan=True))
    return same(a.filed.entry, a.held.own, b.held.own)


def _value(cells: Sequence[Seen]) -> Formula:
    def one(seen: Seen) -> Formula:
        return shown(seen.filed.entry, seen.held.own, [seen.held.value] if seen.is_number else [])

    return point([one(seen) for seen in cells])


def _misplaced(entry: Clusters, given: Any) -> Iterator[Text]:
    if given is None:
        yield say("A point can be in only one cluster.")
        return
    rows = np.flatnonzero(~well_placed(entry, given))[:MOST_REASONS].tolist()
    for reason in reasons(entry, [(row,) for row in rows]):
        yield say("#", reason)
