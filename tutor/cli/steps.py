"""What `solve` and `explain` share: how much of the working to show, and `--step`."""

import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import typer

from tutor.working.trace import Document

from .output import Output

FullOption = Annotated[bool, typer.Option("--full", help="Show every substitution.")]
RowsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Show N rows of a long table.")
]
StepOption = Annotated[
    bool, typer.Option("--step", help="Go one step at a time, and ask why. Needs a terminal.")
]


def present(
    out: Output,
    document: Document,
    algorithm: Sequence[str],
    data: Callable[[], Any] | None = None,
    *,
    step: bool,
    quizzing: bool = False,
) -> None:
    """With nobody at a keyboard to wait for, all of it is written at once."""
    if step and out.on_screen and sys.stdin.isatty() and sys.stdout.isatty():
        from tutor.study.stepping.stepper import Stepper

        Stepper(document, algorithm, quizzing).run()
    else:
        out.write(document, data)
