"""`tutor check`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tutor.problem.refusal import Refusal
from tutor.render.export import Export

from .complaint import complain
from .options import ProblemName, Settings
from .output import ForceOption, Output, output
from .waiting import progress_bar

if TYPE_CHECKING:
    from tutor.api.marking import ClassMarks


def command(
    problem: ProblemName,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[ANSWERS]...", help="Answer files. With none, tutor asks you."),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on asking from this answer file.")
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Ask for every row of a long table, not just a few.")
    ] = False,
    settings: Settings = None,
    format: Annotated[
        Literal["text", "json", "csv", "markdown", "latex", "html", "pdf"] | None,
        typer.Option("--format", help="How to write the report. csv has a row for each file."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Its extension gives the format."),
    ] = None,
    force: ForceOption = False,
) -> None:
    """Mark your own working, typed here or in a file.

    \b
    Examples:
      tutor check kmeans-a1-c2
      tutor worksheet kmeans-a1-c2 -o mine.yaml
      tutor check kmeans-a1-c2 mine.yaml
      tutor check homework.yaml class/*.yaml -o marks.csv
    """
    from tutor.api.marking import check, check_class, check_typed

    from .loading import load

    if resume and files:
        raise Refusal("`--resume` takes the place of an answer file.", "Give one or the other.")
    as_csv = format == "csv" or (not format and file is not None and file.suffix.lower() == ".csv")
    if as_csv and not files:
        raise Refusal("csv is for marking answer files.", "Name them after the problem.")
    # A large class is read by other processes.
    inputs = [resume] if resume else files or []
    out = output("text" if as_csv or format == "csv" else format, file, force, inputs)
    question = load(problem, settings)
    if files and (len(files) > 1 or as_csv):
        with progress_bar("Marking") as watch:
            marked = check_class(question, files, watch=watch)
        raise typer.Exit(_write_class(marked, out, as_csv))
    if files:
        with progress_bar():
            marks = check(question, files[0], record=True)
    else:
        out.to.check()
        marks = check_typed(question, problem, settings=settings or (), resume=resume, full=full)
        if out.to.file:
            # What was typed must not depend on whether the file can be written.
            output(None, None).write(marks)
    out.write(marks)
    raise typer.Exit(1 if marks.wrong else 0)


def _write_class(marked: "ClassMarks", out: Output, as_csv: bool) -> int:
    """Gives the exit status."""
    if as_csv:
        out.to.send(marked.csv_file() if out.to.file else Export(marked.as_csv(), "csv"))
    else:
        out.write(marked)
    for refusal in marked.refusals:
        complain(refusal, end="\n\n")
    return 2 if marked.refusals else int(any(s.slips or s.unread for s in marked.students))
