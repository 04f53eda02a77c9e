"""Marking by comparing runs: the true one, rounded ones, the student's own, and known mistakes."""

import math
from functools import cached_property
from typing import Any

from tutor.methods.exercise import Exercise
from tutor.methods.method import Slip
from tutor.working.entries import Label, Reason

from .answers import Answers
from .branches import best_branch
from .diagnosis import Diagnosis
from .following import Following, Takes
from .marks import Marking
from .runs import Runs, Script, Slipping
from .scheme import tally, tasks
from .strays import strays
from .submission import Submission
from .verdicts import Verdicts


class Marker:
    """Marks any number of answer files for one problem. With `few`, long tables are sampled."""

    def __init__(self, exercise: Exercise, few: bool = False) -> None:
        self.exercise, self.few = exercise, few
        self.runs = Runs(exercise)

    @cached_property
    def slips(self) -> list[Slip]:
        return [] if self.runs.is_large else self.exercise.slips()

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
        own = Following(submission, Takes.WRONG).run(self.runs)
        return own if own.tape.finished else Following(submission).run(self.runs)

    def mark(self, answers: Answers) -> Marking:
        true, cut_short = self._true_run(answers), False
        if true.is_troubled:
            true, cut_short = best_branch(true, self.runs)
        verdicts = Verdicts(true, self.runs)
        own, marks = verdicts.own, verdicts.marks()
        paths = [true, own]
        if any(mark.verdict == "wrong" for mark in marks):
            diagnosis = Diagnosis(self.runs, self.slips, true, own)
            marks = diagnosis.named(marks)
            paths += diagnosis.explaining
        by_path = {mark.at: mark for mark in marks}
        marks += strays(true, by_path, own.records)
        whole = (run for run in dict.fromkeys(paths) if run is true or run.tape.finished)
        tallies = (tally(run, by_path, self.few) for run in whole)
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
        misfiled = any(s.filed.entry.also and not s.held.agrees for s in true.seen.values())
        if first is not None and (misfiled or true.submission.has_unused):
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


def _asides(true: Following) -> list[Reason]:
    """The word on each unmarked choice at which the student took the other way."""
    chosen = (filed.entry for filed in true.records if filed.place in true.ties)
    return [e.why() for e in chosen if isinstance(e, Label) and e.why and not e.marks]


def _rounded_data(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded_data(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded_data(item) for item in value]
    return round(value, 2) if isinstance(value, float) else value
