"""`tutor paper`"""

import sys
from pathlib import Path
from shlex import quote
from typing import Annotated, Literal

import typer

from tutor.working.prose import counted

from .complaint import advise
from .output import ForceOption
from .paper_options import LevelOption, Minutes, PaperFile, Seed, Topics, WrittenOption

MOST_VARIANTS = 200


def command(
    file: PaperFile = None,
    topics: Topics = None,
    seed: Seed = None,
    minutes: Minutes = None,
    level: LevelOption = None,
    written: WrittenOption = None,
    variants: Annotated[
        int,
        typer.Option(min=1, max=MOST_VARIANTS, metavar="N", help="Papers with different numbers."),
    ] = 1,
    students: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A class list. Each id gets its own numbers."),
    ] = None,
    format: Annotated[
        Literal["html", "pdf", "latex", "markdown", "text"],
        typer.Option(help="How to write the pages."),
    ] = "html",
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write.")
    ] = Path("paper"),
    force: ForceOption = False,
) -> None:
    """Write an exam paper, its solutions and its mark scheme.

    \b
    Examples:
      tutor paper --topics knn,kmeans,svm
      tutor paper --minutes 90 --variants 3 --format latex -o midterm
      tutor paper my-paper.yaml
      tutor paper homework.yaml --students class.csv -o week-3
    """
    from tutor.api.setting import paper

    from .waiting import progress_bar

    with progress_bar("Setting the paper") as watch:
        made = paper(
            file,
            folder,
            topics=topics,
            seed=seed,
            minutes=minutes,
            level=level,
            written=written,
            variants=variants,
            students=students,
            format=format,
            force=force,
            watch=watch,
        )
    size = counted(made.questions, "question")
    size += f", {counted(made.minutes, 'minute')}" if made.minutes else ""
    print(f"Wrote {counted(len(made.folders), 'variant')} of the paper: {size}.\n")
    print(f"  Hand out  {made.students}   (question sheets, blank worksheets)")
    print(f"  Keep      {made.staff}  (solutions, mark schemes, problem files)\n")
    if students:
        print(f"To add a student, add a row and run this again with `--seed {made.seed}`.")
        print(f"To mark the work that comes back:\n  tutor mark {quote(str(folder))} SUBMISSIONS")
    else:
        print("To mark a worksheet that comes back:")
        print(f"  tutor check {made.staff / 'variant-1' / 'problem-1.yaml'} answers-1.yaml")
    for note in made.notes:
        print(file=sys.stderr)
        advise(note)
