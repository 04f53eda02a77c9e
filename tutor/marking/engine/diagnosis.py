"""Naming a mistake: a known wrong method is run, and named if it gives the student's value."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tutor.toolkit.method import Slip
from tutor.working.entries import Label, Number, Numbers

from .compare import same
from .following import Following, Seen, Takes
from .marks import Mark
from .runs import Runs, Script, Slipping, Tape

# How many places upstream of a wrong entry each known mistake is tried at.
MOST_ONSETS = 6
# Different values that a mistake must give, to be named in a file that is largely wrong.
STRONG = 4
# After this many entries that no known mistake gives, the rest are not searched.
MOST_UNEXPLAINED = 4


class Diagnosis:
    """A `strict` one names a mistake only on evidence that chance could not give."""

    def __init__(
        self, runs: Runs, slips: Sequence[Slip], true: Following, own: Following, strict: bool
    ) -> None:
        self.strict = strict
        self.runs, self.slips, self.true, self.own = runs, slips, true, own
        self.explaining: list[Following] = []

    def named(self, marks: list[Mark]) -> list[Mark]:
        """The marks, with slips named, and with what follows from an unwritten slip carried."""
        by_path = {mark.at: mark for mark in marks}
        wrong = (mark.seen for mark in marks if mark.verdict == "wrong")
        unexplained = 0
        for place in dict.fromkeys(seen.filed.place for seen in wrong if seen):
            self._diagnose(place, by_path)
            here = (m for m in by_path.values() if m.seen and m.seen.filed.place == place)
            unexplained += any(mark.is_unexplained for mark in here)
            if unexplained == MOST_UNEXPLAINED:
                break
        return list(by_path.values())

    def _diagnose(self, place: tuple[str, ...], marks: dict[str, Mark]) -> None:
        entry = [mark for mark in marks.values() if mark.seen and mark.seen.filed.place == place]
        here = [mark for mark in entry if mark.is_unexplained]
        waiting = {mark.at for mark in here}
        if not waiting or not self._can_be_evidence(here, marks):
            return
        base, position = self._base(here[0])
        found = []
        unexplained = [seen for mark in here if (seen := mark.seen)]
        for script, slipping, start in self._trials(base, position):
            tape = self.runs.scripted(script, slipping, position if slipping.slip.rule else None)
            until = _may_give(tape, unexplained)
            if until is None:
                continue
            start = start if slipping.slip.rule else 0
            run = Following(base.submission).watch(tape, start, until)
            gives = {at for at in waiting if at in run.seen and run.seen[at].held.agrees}
            if not gives or not self._explains(gives, here, entry):
                continue
            first = min(run.seen[at].order[0] for at in gives)
            if _contradicted(run, marks, first) or self._only_in_choices(base, tape, first, gives):
                continue
            whole = Following(base.submission).watch(tape)
            found.append((gives, slipping.slip, whole))
            # Two mistakes may agree here, and differ later.
            if gives == waiting and (script.forced or not whole.disagreements):
                break
        for gives, slip, run in sorted(found, key=lambda s: (-len(s[0]), -s[2].agreements)):
            if gives := gives & waiting:
                waiting -= gives
                self._name_slip(gives, slip, run, marks)

    def _can_be_evidence(self, wrong: list[Mark], marks: dict[str, Mark]) -> bool:
        """With so few labels to choose from, a wrong one tells nothing without its working."""
        assert wrong[0].seen is not None
        if self.strict:
            return len({mark.given for mark in wrong}) >= STRONG
        is_label = isinstance(wrong[0].seen.filed.entry, Label)
        return not is_label or any(mark.earns for mark in marks.values())

    def _explains(self, gives: set[str], wrong: list[Mark], entry: list[Mark]) -> bool:
        """Whether it accounts for the entry, and not for one cell of many."""
        left = len(wrong) - len(gives)
        if self.strict:
            values = {mark.given for mark in wrong if mark.at in gives}
            return len(values) >= STRONG and 4 * left < len(gives)
        return left <= len(gives) and 2 * left < len(entry)

    def _only_in_choices(self, base: Following, tape: Tape, position: int, gives: set[str]) -> bool:
        """Whether a mistake in arithmetic shows only through the choices that it led to.

        Any other mistake that led to the same choices would give the same values.
        """
        usual = {filed.place: filed.entry.value for filed in base.tape.records}
        changed = [
            filed
            for filed in tape.records[:position]
            if filed.place not in usual
            or not same(filed.entry, usual[filed.place], filed.entry.value)
        ]
        choices = {
            f.place: f.entry.value for f in changed if not isinstance(f.entry, Numbers | Number)
        }
        if not choices or changed[0].place in choices or changed[0].place not in usual:
            return False
        without = self.runs.scripted(Script(base.ties, {**base.forced, **choices}))
        seen = Following(base.submission).watch(without).seen
        return all(at in seen and seen[at].held.agrees for at in gives)

    def _base(self, mark: Mark) -> tuple[Following, int]:
        """The true run, whose variants are kept, unless the student's entries change this one."""
        true, own = mark.true, mark.own
        if true and (
            not own or same(true.filed.entry, true.filed.entry.value, own.filed.entry.value)
        ):
            return self.true, true.order[0]
        assert own is not None
        return self.own, own.order[0]

    def _trials(self, base: Following, position: int) -> Iterator[tuple[Script, Slipping, int]]:
        """The candidates; and then the nearest again, on the student's rounded figures."""
        candidates = list(self._candidates(base, position))
        script = _until(base, position)
        yield from ((script, slipping, start) for slipping, start in candidates)
        script = _until(self._rounded, position)
        for slipping, start in candidates if script.forced and not self.strict else ():
            if start >= position - 1 and slipping.slip.rule and not slipping.rounding:
                yield script, slipping, start

    @cached_property
    def _rounded(self) -> Following:
        return Following(self.true.submission, Takes.ALL, self.true.ties).run(self.runs)

    def _candidates(self, base: Following, position: int) -> Iterator[tuple[Slipping, int]]:
        """Each mistake from each place where it could be made, the nearest places first."""
        forced = (_position(base, place) for place in base.forced)
        earliest = max((at + 1 for at in forced if at < position), default=0)
        calls = [(rule, at) for rule, at in base.tape.calls if earliest <= at <= position]
        onsets = {id(s): sorted({at for rule, at in calls if rule == s.rule}) for s in self.slips}
        for slip in self.slips:
            if slip.keys is not None or position in onsets[id(slip)]:
                yield Slipping(slip, position), position
                yield Slipping(slip, position, rounding=True), position
        upstream = []
        for slip in self.slips:
            before = [at for at in onsets[id(slip)] if at < position]
            upstream += [(slip, onset) for onset in {*before[:1], *before[-MOST_ONSETS:]}]
        for slip, onset in sorted(upstream, key=lambda candidate: -candidate[1]):
            yield Slipping(slip, onset), onset
            if onset != onsets[id(slip)][-1]:
                yield Slipping(slip, onset, once=True), onset

    def _name_slip(
        self, gives: set[str], slip: Slip, run: Following, marks: dict[str, Mark]
    ) -> None:
        again = any(mark.mistake and mark.mistake.name == slip.name for mark in marks.values())
        for at in gives:
            marks[at] = marks[at]._replace(mistake=slip, repeated=again, remark="")
        self.explaining.append(run)
        first = max(run.seen[at].order[0] for at in gives)
        later = {at: s for at, s in run.seen.items() if s.held.agrees and s.order[0] > first}
        for at, seen in later.items():
            if at in marks and marks[at].is_unexplained:
                if (slip.rule, seen.order[0]) in run.tape.calls:
                    marks[at] = marks[at]._replace(mistake=slip, repeated=True, remark="")
                else:
                    marks[at] = marks[at]._replace(verdict="carried", own=seen, remark="")


def _may_give(tape: Tape, wrong: Sequence[Seen]) -> int | None:
    """How far to go through a run, if a quick look finds that it may have any of these values."""
    sought = wrong[0].filed
    for count, filed in enumerate(tape.records, 1):
        if filed.place == sought.place or (
            filed.answer_path and filed.answer_path == sought.answer_path
        ):
            entry = filed.entry
            if not isinstance(entry, Numbers) or entry.nearest:
                return count
            values = entry.value.ravel().tolist()
            if any(any(map(seen.held.claim.value.matches, values)) for seen in wrong):
                return count
    return None


def _until(run: Following, position: int) -> Script:
    return Script(run.ties, {p: v for p, v in run.forced.items() if _position(run, p) < position})


def _position(run: Following, place: tuple[str, ...]) -> int:
    return next(n for n, filed in enumerate(run.records) if filed.place == place)


def _contradicted(run: Following, marks: dict[str, Mark], position: int) -> bool:
    """Whether the student got something right on the way that this mistake would have spoilt."""
    return any(
        seen.order[0] < position
        and not seen.held.agrees
        and at in marks
        and marks[at].verdict == "right"
        for at, seen in run.seen.items()
    )
