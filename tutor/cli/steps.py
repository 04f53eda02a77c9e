"""What `solve` and `explain` share: how much of the working to show, `--step` and `--slides`."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from tutor.render.export import as_slides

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
SlidesOption = Annotated[
    bool, typer.Option("--slides", help="One step a page, to project. Use it with -o.")
]


def present(
    out: Output,
    shown: "Shown",
    algorithm: Sequence[str],
    *,
    step: bool,
    slides: bool,
    quizzing: bool = False,
) -> None:
    """With nobody at a keyboard to wait for, all of it is written at once."""
    if slides:
        shown.document = as_slides(shown.document, out.format)
    if step and out.on_screen and sys.stdin.isatty() and sys.stdout.isatty():
        shown.step(algorithm, quizzing)
    else:
        out.write(shown)
