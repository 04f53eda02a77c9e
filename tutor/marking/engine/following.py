"""Runs that follow a student: all of their values, or only some."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from tutor.working.entries import Number, Numbers
from tutor.working.sheet import Filed

from .compare import Held, Numbering, adopted, nearest_to, same
from .runs import EntryPath, Runs, Script, Tape
from .submission import Submission


class Takes(Enum):
    """Which of the student's values a run carries on with. All take their side of a tie."""

    NONE = auto()
    RIGHT = auto()
    WRONG = auto()
    ALL = auto()


class Seen(NamedTuple):
    """A claim as one run saw it. `order` is its entry's position, then its own among the claims."""

    filed: Filed
    held: Held
    order: tuple[int, int]

    @property
    def is_number(self) -> bool:
        return isinstance(self.filed.entry, Numbers | Number)


class Following:
    """`right` has the claims already known to be right. `rounding` is done to the blanks."""

    def __init__(
        self,
        submission: Submission,
        takes: Takes = Takes.NONE,
        ties: Mapping[EntryPath, Any] | None = None,
        right: Mapping[str, Seen] | None = None,
        rounding: Callable[[Any], Any] | None = None,
    ) -> None:
        self.submission, self.takes, self.rounding = submission, takes, rounding
        self.right, self.preferred = right or {}, Script(ties or {})
        self._restart()

    def _restart(self) -> None:
        self.seen: dict[str, Seen] = {}
        self.records: list[Filed] = []
        self.ties: dict[EntryPath, Any] = dict(self.preferred.ties)
        self.forced: dict[EntryPath, Any] = {}
        self._numbering = Numbering()

    def run(self, runs: Runs, until: int | None = None) -> "Following":
        """The usual run serves for as long as nothing else is handed back."""
        self.tape = runs.usual
        if any(
            self._decide(filed) is not filed.entry.value for filed in runs.usual.records[:until]
        ):
            self._restart()
            self.tape = runs.live(self._decide, until=until)
        return self

    def watch(self, tape: Tape, start: int = 0, until: int | None = None) -> "Following":
        """Only hold the claims against a run that is already made."""
        self.tape, self.records = tape, tape.records[:start]
        for filed in tape.records[start:until]:
            self._decide(filed)
        return self

    @property
    def disagreements(self) -> int:
        return sum(not seen.held.agrees for seen in self.seen.values())

    @property
    def has_faults(self) -> bool:
        """Whether anything written disagrees with the run, or has no place in it."""
        misfits = any(reading.strays for reading in self.submission.readings.values())
        return bool(self.disagreements) or misfits or self.submission.has_unused

    @property
    def agreements(self) -> int:
        return len(self.seen) - self.disagreements

    def _decide(self, filed: Filed) -> Any:
        entry, position = filed.entry, len(self.records)
        is_number = isinstance(entry, Numbers | Number)
        if self.records and self.records[-1].step != filed.step:
            self._numbering.pinned = False
        self.records.append(filed)
        value = self.preferred.decide(filed)
        readings = [] if entry.moot else list(self.submission.read(filed))
        claims = [claim for reading in readings for claim in reading.claims]
        if isinstance(entry, Numbers) and entry.nearest and entry.allows and claims:
            # Their choice among right values, such as a vector's sign, is a side of a tie.
            value = self.ties[filed.place] = nearest_to(entry, claims)
        if self.rounding and isinstance(entry, Numbers | Number) and not entry.exact:
            value = self.rounding(value)[()]
        taken = False
        for reading in readings:
            held = self.submission.hold(
                entry.having(value) if taken else entry, reading, self._numbering
            )
            for cell in held:
                self.seen[cell.claim.at] = Seen(filed, cell, (position, len(self.seen)))
            if cells := self._taken(held, is_number):
                value, taken = adopted(entry.having(value), cells, held), True
                if not is_number and all(cell.agrees for cell in cells):
                    self.ties[filed.place] = value
                elif not same(entry, value, entry.value):
                    self.forced[filed.place] = value
        if value is entry.value or same(entry, value, entry.value):
            self.ties.pop(filed.place, None)
            return entry.value
        return value

    def _taken(self, held: list[Held], is_number: bool) -> list[Held]:
        if self.takes is Takes.ALL:
            return held
        if self.takes is Takes.RIGHT:
            return [cell for cell in held if cell.agrees or cell.claim.at in self.right]
        ties = [] if is_number else [cell for cell in held if cell.agrees]
        if self.takes is Takes.NONE:
            return ties
        return ties + [self._restored(cell, is_number) for cell in held if not cell.agrees]

    def _restored(self, cell: Held, is_number: bool) -> Held:
        """A student who is back on the true value is taken to have all its digits."""
        true = self.right.get(cell.claim.at) if is_number else None
        if true is None:
            return cell
        entry = true.filed.entry
        if isinstance(entry, Numbers) and entry.units is not None:
            return cell._replace(value=entry.value[true.held.position])
        return cell._replace(value=true.held.own)
