"""`tutor check`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tutor.problem.refusal import Refusal

from .complaint import complain
from .options import ProblemName, Settings
from .output import ForceOption, Output, OutputOption, output
from .waiting import progress_bar

if TYPE_CHECKING:
    from tutor.marking.engine.marker import Marker


def command(
    problem: ProblemName,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[ANSWERS]...", help="Answer files. With none, tutor asks you."),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on asking from this answer file.")
    ] = None,
    settings: Settings = None,
    format: Annotated[
        Literal["text", "json", "csv", "markdown", "latex", "html"] | None,
        typer.Option("--format", help="How to write the report. csv has a row for each file."),
    ] = None,
    file: OutputOption = None,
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
    from tutor import api
    from tutor.marking.engine.marker import Marker

    from .loading import load

    if resume and files:
        raise Refusal("`--resume` takes the place of an answer file.", "Give one or the other.")
    as_csv = format == "csv" or (not format and file is not None and file.suffix.lower() == ".csv")
    if as_csv and not files:
        raise Refusal("csv is for marking answer files.", "Name them after the problem.")
    # A large class is read by other processes.
    inputs = [resume] if resume else files or []
    out = output("text" if as_csv or format == "csv" else format, file, force, inputs)
    exercise = load(problem, settings)
    if files and (len(files) > 1 or as_csv):
        raise typer.Exit(_mark_class(Marker(exercise), files, out, as_csv))
    if files:
        with progress_bar():
            marks = api.check(exercise, files[0])
    else:
        from tutor.study.asking.sitting import sit

        out.to.check()
        marker = Marker(exercise)
        marks = api.Marks(marker.mark(sit(marker, problem, settings or (), resume)))
        if out.to.file:
            # What was typed must not depend on whether the file can be written.
            output(None, None).write(marks.document)
    out.write(marks.document, marks.as_dict)
    raise typer.Exit(1 if marks.wrong else 0)


def _mark_class(marker: "Marker", files: list[Path], out: Output, as_csv: bool) -> int:
    from tutor.marking.engine.cohort import mark_files
    from tutor.marking.reports import register
    from tutor.render.export import Export

    students = []
    with mark_files(marker, files) as marked, progress_bar("Marking") as watch:
        for student in marked:
            students.append(student)
            watch(len(students), len(files))
    if not as_csv:
        out.write(register.class_report(marker, students), lambda: register.class_data(students))
    else:
        # Excel reads a CSV file as UTF-8 only if it starts with this mark.
        out.to.send(Export("\ufeff" * bool(out.to.file) + register.class_csv(students), "csv"))
    refusals = [student.refusal for student in students if student.refusal]
    for refusal in refusals:
        complain(refusal, end="\n\n")
    return 2 if refusals else int(any(student.slips or student.unread for student in students))
