"""The student's store, for the commands that go on even if it cannot be written."""

import sys

from tutor.problem.refusal import Fault
from tutor.study.history.store import Store


def open_store() -> Store:
    return Store.open(_warn)


def _warn(cause: str, fix: str) -> None:
    print(Fault(f"Nothing is being saved: {cause}", fix), end="\n\n", file=sys.stderr)
