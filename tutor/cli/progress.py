"""`tutor progress`"""

from datetime import date, datetime, timedelta
from typing import Annotated

import typer

from tutor.problem.refusal import Refusal, quoted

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
    from tutor.api.revising import location, progress, reset_progress, set_exam_date

    if reset:
        if exam_date or format or file:
            raise Refusal("`--reset` goes with no option but `--yes`.", "Run the others first.")
        return reset_progress(yes)
    out = output(format, file, force, [location()])
    if exam_date is not None:
        day = read_day(exam_date)
        out.to.check()
        set_exam_date(day)
    return out.write(progress())


def read_day(text: str) -> date | None:
    words = {"none": None, "today": date.today(), "tomorrow": date.today() + timedelta(days=1)}
    if (word := text.strip().lower()) in words:
        return words[word]
    try:
        day = datetime.strptime(text.strip().replace("/", "-"), "%Y-%m-%d").date()
    except ValueError:
        fix = f"Write the year, month and day, as in {date.today()}, or `tomorrow` or `none`."
        raise Refusal(f"`--exam-date` cannot be {quoted(text)}.", fix) from None
    if day < date.today():
        raise Refusal(f"{day} has passed.", f"Today is {date.today()}.")
    return day
