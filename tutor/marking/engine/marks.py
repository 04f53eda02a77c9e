"""What marking comes to: a verdict on each thing written, and a score."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeAlias

from tutor.methods.exercise import Exercise
from tutor.toolkit.method import Slip
from tutor.working.entries import Label, Labels, Number, Numbers, Reason, plain_label, plain_number
from tutor.working.sheet import Filed

from .following import Seen

Verdict: TypeAlias = Literal["right", "carried", "wrong"]


class Mark(NamedTuple):
    """The verdict on one thing written, `at` a path in the answer file.

    `true` is the claim as the true working saw it, and `own` as it follows from the student's
    earlier entries; a mark with neither fits nowhere. A `repeated` slip is not charged again.
    An `unearned` mark is not wrong, but scores nothing, and an `unread` one needs a person.
    """

    at: str
    given: str
    verdict: Verdict
    true: Seen | None = None
    own: Seen | None = None
    mistake: Slip | None = None
    repeated: bool = False
    remark: str = ""
    unearned: bool = False
    unread: bool = False

    @property
    def earns(self) -> bool:
        return self.repeated if self.verdict == "wrong" else not self.unearned

    @property
    def is_unexplained(self) -> bool:
        return self.verdict == "wrong" and self.mistake is None

    @property
    def entry(self) -> object:
        """The same for all the marks of one entry, in one place in the file."""
        seen = self.seen
        return (seen.filed.place, seen.held.claim.final) if seen else self.at

    @property
    def seen(self) -> Seen | None:
        return self.true or self.own

    @property
    def is_number(self) -> bool:
        return self.seen is not None and self.seen.is_number

    @property
    def slip(self) -> str | None:
        if self.mistake is None or not (self.mistake.convention and self.mistake.keys):
            return self.mistake and self.mistake.name
        return f"{self.mistake.name} ({selecting(self.mistake)})"

    @property
    def expected(self) -> Any:
        seen = self.own if self.verdict == "carried" and self.own else self.seen
        if seen is None:
            return None
        entry, own = seen.filed.entry, seen.held.own
        if isinstance(entry, Numbers | Number):
            return plain_number(own, entry.exact)
        return plain_label(entry.among, own) if isinstance(entry, Label | Labels) else entry.plain()

    def as_dict(self) -> dict[str, Any]:
        said = {"expected": self.expected, "slip": self.slip, "remark": self.remark or None}
        flags = {"earns": self.earns, "unread": self.unread}
        return {"at": self.at, "verdict": self.verdict, "given": self.given, **said, **flags}


def by_entry(marks: Sequence[Mark]) -> list[list[Mark]]:
    return [list(together) for _, together in groupby(marks, lambda mark: mark.entry)]


def selecting(convention: Slip) -> str:
    return ", ".join(f"{key}: {value}" for key, value in (convention.keys or {}).items())


class Marking(NamedTuple):
    """`left_out` has the entries that were asked for, and the share of each that is blank.

    `remarks` are the student's lines that are no answers.
    """

    exercise: Exercise
    marks: Sequence[Mark]
    share: float
    out_of: float
    left_out: Sequence[tuple[Filed, float]] = ()
    cut_short: bool = False
    notes: Sequence[Reason] = ()
    remarks: Sequence[str] = ()

    @property
    def score(self) -> float:
        """Rounded down, so that full marks mean that nothing was lost."""
        return math.floor(self.out_of * self.share * 100 + 1e-6) / 100

    @property
    def wrong(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.verdict == "wrong"]

    def as_dict(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "out_of": self.out_of,
            "marks": [mark.as_dict() for mark in self.marks],
            "left_out": ["/".join(filed.place) for filed, blank in self.left_out if blank == 1],
            "unread": [mark.at for mark in self.marks if mark.unread],
            "ties_cut_short": self.cut_short,
        }
