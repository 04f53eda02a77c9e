"""A check or a lesson in the student's progress: where it was left, and that it was finished."""

import sys
from collections.abc import Iterable
from functools import cache

from tutor.study.history.store import Attempt, Slipped, Store, new_id, now

from .prompt import confirm

_PLACE = ("left at",)


class Record:
    """`left_at` is what was last noted for this very question, if that was never finished."""

    def __init__(self, kind: str, topic: str, item: str, question: str) -> None:
        self.store = Store.open(lambda cause, _: _warn(cause))
        about = kind, topic, item, question
        begun = (a for a in self.store.attempts() if a[1:5] == about and not a.finished)
        self.attempt = next(begun, Attempt(new_id(), *about, now()))
        self.left_at = str(self.store.written(self.attempt).get(_PLACE, ""))

    def note(self, place: str) -> None:
        if place != self.left_at:
            self.left_at = place
            self.store.save(self.attempt, written={_PLACE: place})

    def finish(self, slips: Iterable[tuple[str, str]] = (), **fields: object) -> None:
        """`fields` are those of the `Attempt`, and a slip is a name with its advice."""
        attempt = self.attempt._replace(finished=now(), **fields)  # type: ignore[arg-type]
        self.store.save(attempt, slips=[Slipped(attempt.id, *slip) for slip in slips])


def goes_on(where: str) -> bool:
    """Input from a pipe was written for a fresh start, so it is not asked."""
    if not sys.stdin.isatty():
        return False
    print(f"You stopped {where}.")
    wanted = confirm("Go on from there?")
    print()
    return wanted


@cache
def _warn(cause: str) -> None:
    print(f"This will not count in your progress: {cause}", file=sys.stderr)
