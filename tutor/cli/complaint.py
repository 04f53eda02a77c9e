"""Telling of bad input, on standard error."""

import shutil
import sys

from tutor.problem.refusal import WIDTH, Fault, Refusal


def complain(trouble: Refusal | Fault, end: str = "\n") -> None:
    width = min(shutil.get_terminal_size().columns - 1, WIDTH)
    print(trouble.wrapped(max(width, 20)), end=end, file=sys.stderr)


def unsaved(cause: str, fix: str) -> None:
    """For the commands that go on even if progress cannot be written."""
    complain(Fault(f"Nothing is being saved: {cause}", fix), end="\n\n")
