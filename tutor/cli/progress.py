"""`tutor progress`"""

from typing import Annotated

import typer

from tutor.problem.refusal import Refusal

from .output import ForceOption, FormatOption, OutputOption, output

ExamDate = Annotated[
    str | None,
    typer.Option(metavar="YYYY-MM-DD", help="Plan for this day, or tomorrow, or none."),
]


def command(
    exam_date: ExamDate = None,
    reset: Annotated[bool, typer.Option("--reset", help="Delete all your progress.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Reset without asking.")] = False,
    format: FormatOption = None,
    file: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """See what you know, and what to revise.

    \b
    Examples:
      tutor progress
      tutor progress --exam-date 2031-06-12
      tutor progress -o progress.json
    """
    from tutor.api.revising import location, progress

    if reset and (exam_date or format or file):
        raise Refusal("`--reset` goes with no option but `--yes`.", "Run the others first.")
    out = output(format, file, force, [location()])
    if exam_date is not None:
        out.to.check()
    page = progress(exam_date=exam_date, reset=reset, yes=yes)
    if not reset:
        out.write(page)
