"""`tutor today`"""

import sys
from typing import Annotated

import typer

from tutor.problem.limits import LEAST_DAILY_MINUTES, MOST_MINUTES

from .complaint import unsaved
from .output import ForceOption, FormatOption, OutputOption, output
from .progress import ExamDate


def command(
    minutes: Annotated[
        int | None,
        typer.Option(
            min=LEAST_DAILY_MINUTES,
            max=MOST_MINUTES,
            metavar="N",
            help="Your time each day. It is remembered.",
        ),
    ] = None,
    exam_date: ExamDate = None,
    plan: Annotated[bool, typer.Option("--plan", help="Only show the plan.")] = False,
    format: FormatOption = None,
    file: OutputOption = None,
    force: ForceOption = False,
) -> None:
    """See your plan up to the exam, and do today's part.

    \b
    Examples:
      tutor today
      tutor today --minutes 90 --exam-date 2031-06-12
      tutor today --plan
    """
    from tutor.api.revising import location, today

    out = output(format, file, force, [location()])
    out.to.check()
    plan = plan or not (out.on_screen and sys.stdin.isatty() and sys.stdout.isatty())
    if page := today(minutes=minutes, exam_date=exam_date, plan=plan, warn=unsaved):
        out.write(page)
