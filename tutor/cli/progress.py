"""`tutor progress`"""

from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

import typer

from tutor.problem.refusal import Refusal, quoted

from .output import ForceOption, FormatOption, OutputOption, output


def command(
    exam_date: Annotated[
        str | None,
        typer.Option(metavar="YYYY-MM-DD", help="Plan for this day, or tomorrow, or none."),
    ] = None,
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
    from tutor.study.history.database import location
    from tutor.study.history.overview import overview
    from tutor.study.history.progress import Progress
    from tutor.study.history.store import Store

    if reset:
        if exam_date or format or file:
            raise Refusal("`--reset` goes with no option but `--yes`.", "Run the others first.")
        return _reset(yes)
    out = output(format, file, force, [location()])
    if exam_date is not None:
        day = _day(exam_date)
        out.to.check()
        Store.open().set_exam_date(day)
    progress = Progress(Store.to_read(), datetime.now(UTC))
    return out.write(overview(progress), progress.as_dict)


def _day(text: str) -> date | None:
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


def _reset(confirmed: bool) -> None:
    from tutor.study.asking.prompt import confirm
    from tutor.study.history.store import Store
    from tutor.working.prose import counted

    kept = Store.to_read()
    if not kept.attempts() and not kept.exam_date():
        print("There is no progress to delete.")
        return
    store = Store.open()
    print(f"This deletes {counted(len(kept.attempts()), 'attempt')} for good.")
    with suppress(EOFError):
        confirmed = confirmed or confirm("Delete all your progress?")
    if not confirmed:
        raise Refusal("nothing was deleted.", "Answer `yes`, or add `--yes`.")
    store.reset()
    print("Your progress has been reset.")
