"""The student's store, for the commands that go on even if it cannot be written."""

from tutor.problem.refusal import Fault
from tutor.study.history.store import Store

from .complaint import complain


def open_store() -> Store:
    return Store.open(_warn)


def _warn(cause: str, fix: str) -> None:
    complain(Fault(f"Nothing is being saved: {cause}", fix), end="\n\n")
