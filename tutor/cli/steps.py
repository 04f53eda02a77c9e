"""What `solve` and `explain` share: how much of the working to show, and `--step`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from .output import Output

if TYPE_CHECKING:
    from tutor.api.shown import Shown

FullOption = Annotated[bool, typer.Option("--full", help="Show every substitution.")]
RowsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Show N rows of a long table.")
]
StepOption = Annotated[
    bool, typer.Option("--step", help="Go one step at a time, and ask why. Needs a terminal.")
]


def present(
    out: Output,
    shown: "Shown",
    algorithm: Sequence[str],
    *,
    step: bool,
    quizzing: bool = False,
) -> None:
    """With nobody at a keyboard to wait for, all of it is written at once."""
    if step and out.on_screen and sys.stdin.isatty() and sys.stdout.isatty():
        shown.step(algorithm, quizzing)
    else:
        out.write(shown)
