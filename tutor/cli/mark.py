"""`tutor mark`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tutor.render.export import Format

from .complaint import advise
from .output import ForceOption, output


def command(
    paper: Annotated[
        Path, typer.Argument(metavar="PAPER-FOLDER", help="The folder that `tutor paper` wrote.")
    ],
    submissions: Annotated[
        list[Path],
        typer.Argument(metavar="SUBMISSIONS...", help="Folders or zips of the students' files."),
    ],
    format: Annotated[Format, typer.Option(help="How to write the feedback.")] = "html",
    folder: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FOLDER", help="Where to write. Default: PAPER-FOLDER/marks."
        ),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Mark a class, and write a gradebook and feedback.

    Marks that you enter in the gradebook are kept when you run it again.

    \b
    Examples:
      tutor mark homework submissions.zip
      tutor mark homework submissions.zip late -o marks
    """
    from tutor.api.grading import mark

    from .waiting import progress_bar

    with progress_bar("Marking") as watch:
        marks = mark(paper, submissions, folder, format=format, force=force, watch=watch)
    output(None, None).write(marks)
    print(f"\n  Gradebook    {marks.gradebook}")
    print(f"  Feedback     {marks.feedback}")
    print(f"  This report  {marks.report}")
    for note in marks.advice:
        print(file=sys.stderr)
        advise(note)
