"""Marking by comparing runs: the true one, rounded ones, the student's own, and known mistakes."""

import math
from functools import cached_property, partial
from typing import Any

from tutor.methods.exercise import Exercise
from tutor.methods.method import Slip
from tutor.working.entries import Label, Number, Numbers, Reason
from tutor.working.numbers import carried, rounded

from .answers import Answers
from .branches import best_branch
from .diagnosis import Diagnosis
from .following import Following, Seen, Takes
from .marks import Mark, Marking, Verdict
from .runs import Runs, Script, Slipping
from .scheme import tally, tasks
from .strays import strays
from .submission import Submission

_ROUNDINGS = (partial(carried, places=2), partial(rounded, places=2))
_BY_ROUNDING = "It follows from your rounded figures. With more digits the choice is another."


class Marker:
    """Marks any number of answer files for one problem. With `few`, long tables are sampled."""

    def __init__(self, exercise: Exercise, few: bool = False) -> None:
        self.exercise, self.few = exercise, few
        self.runs = Runs(exercise)

    @cached_property
    def slips(self) -> list[Slip]:
        return self.exercise.slips()

    @cached_property
    def out_of(self) -> float:
        return sum(task.filed.entry.marks for task in tasks(self.runs.usual.records))

    def caught_slips(self) -> list[Slip]:
        """The known mistakes that change this problem's answer."""
        true = _rounded_data(self.runs.usual.answer())
        # Some mistakes never converge. A run that outlasts the true one has shown itself.
        until = len(self.runs.usual.records)
        answers = (self.runs.live(Script().decide, Slipping(s), until).answer() for s in self.slips)
        return [slip for slip, found in zip(self.slips, answers) if _rounded_data(found) != true]

    def follow(self, answers: Answers) -> Following:
        """The run that goes the way the student goes."""
        submission = Submission(answers, self.runs.usual)
        own, true = (Following(submission, t).run(self.runs) for t in (Takes.WRONG, Takes.NONE))
        return own if _is_whole(own, true) else true

    def mark(self, answers: Answers) -> Marking:
        true, cut_short = self._true_run(answers), False
        if _is_troubled(true):
            true, cut_short = best_branch(true, self.runs)
        own, marks = self._verdicts(true)
        paths = [true, own]
        if any(mark.verdict == "wrong" for mark in marks):
            diagnosis = Diagnosis(self.runs, self.slips, true, own)
            marks = diagnosis.named(marks)
            paths += [run for run in diagnosis.explaining if _is_whole(run, true)]
        by_path = {mark.at: mark for mark in marks}
        marks += strays(true.submission, by_path, own.records)
        tallies = (
            tally(run, by_path, self.few) for run in dict.fromkeys(paths) if _is_whole(run, true)
        )
        share, left_out = max(tallies, key=lambda counted: counted.share)
        # Rounded down, so that full marks mean that nothing was lost.
        score = math.floor(self.out_of * share * 100 + 1e-6) / 100
        cut_short = cut_short and any(mark.verdict == "wrong" for mark in marks)
        return Marking(
            self.exercise, marks, score, round(self.out_of, 2), left_out, cut_short, _asides(true)
        )

    def _true_run(self, answers: Answers) -> Following:
        usual = self.runs.usual
        true = Following(Submission(answers, usual)).run(self.runs)
        first = next((n for n, filed in enumerate(usual.records) if filed.entry.also), None)
        if first is not None and _is_troubled(true):
            late = Following(Submission(answers, usual, filed_late=True)).run(self.runs)
            # Whoever files them late has the given start in the first place.
            start = [s.held.agrees for s in late.seen.values() if s.order[0] == first]
            if late.agreements and 2 * sum(start) >= len(start):
                true = max(true, late, key=self._defensible)
        return true

    def _defensible(self, true: Following) -> int:
        """How many claims are right, or follow from the student's own."""
        own = Following(true.submission, Takes.WRONG).run(self.runs)
        return len({at for run in (true, own) for at, s in run.seen.items() if s.held.agrees})

    def _verdicts(self, true: Following) -> tuple[Following, list[Mark]]:
        right = {at: seen for at, seen in true.seen.items() if seen.held.agrees}
        if not true.disagreements and not _is_troubled(true):
            return true, [
                Mark(at, seen.held.claim.text, "right", seen) for at, seen in right.items()
            ]

        def run(takes: Takes, rounding: Any = None) -> Following:
            return Following(true.submission, takes, true.ties, right, rounding).run(self.runs)

        own = run(Takes.WRONG)
        every = {**true.seen, **own.seen}
        by_rounding: dict[str, Seen] = {}
        follows = {at: seen for at, seen in own.seen.items() if seen.held.agrees}
        attempts = [
            (Takes.RIGHT, None, by_rounding),
            *((Takes.NONE, r, by_rounding) for r in _ROUNDINGS),
        ]
        for takes, rounding, found in [
            *attempts,
            (Takes.ALL, None, follows),
            (Takes.ALL, _ROUNDINGS[0], follows),
        ]:
            if (
                every.keys()
                - right.keys()
                - by_rounding.keys()
                - (follows.keys() if found is follows else set())
            ):
                seen = run(takes, rounding).seen
                if rounding is _ROUNDINGS[1]:
                    # Small values rounded to 0 tie, and that excuses no choice.
                    seen = {at: s for at, s in seen.items() if _is_number(s)}
                every = seen | every
                found.update({at: s for at, s in seen.items() if s.held.agrees and at not in found})
        marks: list[Mark] = []
        slipped = False
        for at, first in sorted(every.items(), key=lambda pair: pair[1].order):
            theirs = follows.get(at) or own.seen.get(at) or first
            mark = Mark(at, first.held.claim.text, "right", true.seen.get(at), theirs)
            if at not in right:
                verdict, remark = _verdict(first, at in by_rounding, at in follows, slipped)
                mark = mark._replace(verdict=verdict, remark=remark)
                slipped = slipped or verdict == "wrong"
            marks.append(mark)
        return own, marks


def _asides(true: Following) -> list[Reason]:
    """The word on each unmarked choice at which the student took the other way."""
    chosen = (filed.entry for filed in true.records if filed.place in true.ties)
    return [e.why() for e in chosen if isinstance(e, Label) and e.why and not e.marks]


def _verdict(
    seen: Seen, by_rounding: bool, follows: bool, after_a_slip: bool
) -> tuple[Verdict, str]:
    is_number = _is_number(seen)
    if is_number and (by_rounding or (follows and not after_a_slip)):
        return "right", ""
    if follows and after_a_slip:
        return "carried", ""
    if by_rounding or follows:
        return "carried", _BY_ROUNDING
    too_short = is_number and seen.held.claim.value.lacks_digits(seen.held.own)
    return "wrong", "That is too rough. Give more digits." if too_short else ""


def _is_number(seen: Seen) -> bool:
    return isinstance(seen.filed.entry, Numbers | Number)


def _is_troubled(run: Following) -> bool:
    """Whether anything written disagrees with the run, or has no place in it."""
    submission = run.submission
    if run.disagreements or any(reading.strays for reading in submission.readings.values()):
        return True
    return any(submission.answers.unused(submission.used))


def _is_whole(run: Following, true: Following) -> bool:
    """Whether the run got as far as the answer."""
    last = true.tape.records[-1].answer_path[1:2] or true.tape.records[-1].place[-1:]
    return run is true or any(
        last[0] in (*f.answer_path[1:2], *f.path[-1:]) for f in run.tape.records[-3:]
    )


def _rounded_data(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded_data(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded_data(item) for item in value]
    return round(value, 2) if isinstance(value, float) else value
