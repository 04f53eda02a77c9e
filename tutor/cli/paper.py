"""`tutor paper`"""

import sys
from pathlib import Path
from textwrap import fill
from typing import Annotated, Literal

import typer

from tutor.problem.refusal import WIDTH
from tutor.working.prose import counted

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
    """
    from tutor.api.setting import paper

    from .waiting import progress_bar

    with progress_bar("Setting the paper") as watch:
        students, staff, questions, minutes, notes = paper(
            file,
            folder,
            topics=topics,
            seed=seed,
            minutes=minutes,
            level=level,
            written=written,
            variants=variants,
            format=format,
            force=force,
            watch=watch,
        )
    size = f"{counted(questions, 'question')}, {counted(minutes, 'minute')}"
    print(f"Wrote {counted(variants, 'variant')} of the paper: {size}.\n")
    print(f"  Hand out  {students}   (question sheets, blank worksheets)")
    print(f"  Keep      {staff}  (solutions, mark schemes, problem files)\n")
    print("To mark a worksheet that comes back:")
    print(f"  tutor check {staff / 'variant-1' / 'problem-1.yaml'} answers-1.yaml")
    for note in notes:
        wrapped = fill(note, WIDTH, break_on_hyphens=False, break_long_words=False)
        print(f"\n{wrapped}", file=sys.stderr)
