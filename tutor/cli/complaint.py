"""Refusals and advice, on standard error."""

import shutil
import sys
from textwrap import fill

from tutor.problem.refusal import WIDTH, Fault, Refusal


def complain(trouble: Refusal | Fault, end: str = "\n") -> None:
    width = min(shutil.get_terminal_size().columns - 1, WIDTH)
    print(trouble.wrapped(max(width, 20)), end=end, file=sys.stderr)


def unsaved(cause: str, fix: str) -> None:
    """For the commands that go on even if progress cannot be written."""
    complain(Fault(f"Nothing is being saved: {cause}", fix), end="\n\n")


def advise(note: str) -> None:
    """A file's name in it is never broken."""
    print(fill(note, WIDTH, break_on_hyphens=False, break_long_words=False), file=sys.stderr)
