"""Right, carried or wrong: which of the runs each claim agrees with."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from tutor.working.numbers import carried, rounded

from .following import Following, Seen, Takes
from .marks import Mark, Verdict
from .runs import Runs

_BY_ROUNDING = "It follows from your rounded figures; with more digits the choice differs."
# A run that takes another path may reach the same entry this much later.
_SLACK = 3


class Attempt(NamedTuple):
    """A run that could explain a claim. `excuses_choices` is off where small values round to 0."""

    takes: Takes
    rounding: Callable[[Any], Any] | None = None
    excuses_choices: bool = True


_ROUNDED = (
    Attempt(Takes.RIGHT),
    Attempt(Takes.NONE, partial(carried, places=2)),
    Attempt(Takes.NONE, partial(rounded, places=2), excuses_choices=False),
)
_FOLLOWED = (Attempt(Takes.ALL), Attempt(Takes.ALL, partial(carried, places=2)))


class Verdicts:
    """`own` is the run that carries on from the student's wrong entries."""

    def __init__(self, true: Following, runs: Runs) -> None:
        self.true, self.runs = true, runs
        self.right = _agreeing(true.seen)
        self.has_faults = true.has_faults
        self.own = self._run(Attempt(Takes.WRONG)) if self.has_faults else true
        self.every = {**true.seen, **self.own.seen}

    def marks(self) -> list[Mark]:
        by_rounding = self._explained(_ROUNDED, self.right.keys())
        follows = _agreeing(self.own.seen)
        if self.has_faults:
            follows = self._explained(_FOLLOWED, {*self.right, *by_rounding, *follows}) | follows
        marks: list[Mark] = []
        slipped = False
        for at, first in sorted(self.every.items(), key=lambda pair: pair[1].order):
            theirs = follows.get(at) or self.own.seen.get(at) or first
            mark = Mark(at, first.held.claim.text, "right", self.true.seen.get(at), theirs)
            if at in self.right:
                mark = mark._replace(remark=self.right[at].held.remark)
            else:
                verdict, remark = _verdict(first, at in by_rounding, at in follows, slipped)
                mark = mark._replace(verdict=verdict, remark=remark)
                slipped = slipped or verdict == "wrong"
            marks.append(mark)
        return marks

    def _explained(self, attempts: Iterable[Attempt], settled: Iterable[str]) -> dict[str, Seen]:
        """The claims that agree with one of these runs. They stop once all are accounted for."""
        found: dict[str, Seen] = {}
        for attempt in () if self.runs.is_large else attempts:
            if waiting := self.every.keys() - settled - found.keys():
                seen = self._run(attempt, self._far_enough(waiting)).seen
                seen = {at: s for at, s in seen.items() if attempt.excuses_choices or s.is_number}
                self.every = seen | self.every
                found = _agreeing(seen) | found
        return found

    def _far_enough(self, waiting: Iterable[str]) -> int | None:
        """How many entries of a run it takes to pass these claims, if not all."""
        claims = [self.every[at] for at in waiting]
        if self.true.submission.has_unused or any(
            not s.filed.path or s.filed.answer_path for s in claims
        ):
            return None
        return max(seen.order[0] for seen in claims) + _SLACK

    def _run(self, attempt: Attempt, until: int | None = None) -> Following:
        submission, ties = self.true.submission, self.true.ties
        following = Following(submission, attempt.takes, ties, self.right, attempt.rounding)
        return following.run(self.runs, until)


def _verdict(seen: Seen, by_rounding: bool, follows: bool, slipped: bool) -> tuple[Verdict, str]:
    if seen.is_number and (by_rounding or (follows and not slipped)):
        return "right", ""
    if follows and slipped:
        return "carried", ""
    if by_rounding or follows:
        return "carried", _BY_ROUNDING
    number, own = seen.held.claim.value, seen.held.own
    if seen.is_number and own and number.matches(-own):
        return "wrong", "The size is right, but the sign is wrong."
    too_short = seen.is_number and number.lacks_digits(own)
    return "wrong", "That is too rough. Give more digits." if too_short else ""


def _agreeing(seen: dict[str, Seen]) -> dict[str, Seen]:
    return {at: claim for at, claim in seen.items() if claim.held.agrees}
