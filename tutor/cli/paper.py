"""`tutor paper`"""

import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from textwrap import fill
from typing import Annotated, Literal

import typer

from tutor.problem.refusal import WIDTH, Refusal
from tutor.render.export import Export
from tutor.working.prose import counted

from .output import ForceOption
from .paper_options import LevelOption, Minutes, PaperFile, Seed, Topics

MOST_VARIANTS = 200


def command(
    file: PaperFile = None,
    topics: Topics = None,
    seed: Seed = None,
    minutes: Minutes = None,
    level: LevelOption = None,
    variants: Annotated[
        int,
        typer.Option(min=1, max=MOST_VARIANTS, metavar="N", help="Papers with different numbers."),
    ] = 1,
    format: Annotated[
        Literal["html", "latex", "markdown", "text"], typer.Option(help="How to write the pages.")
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
    from tutor.papers.handouts import STAFF, STUDENTS, handouts
    from tutor.papers.paper import plan
    from tutor.render.saving import save

    from .waiting import progress_bar

    chosen = plan(file, topics, seed, minutes, level)
    if variants > 1 and not chosen.varies:
        cause = "every problem on this paper is fixed, so its variants would all be the same."
        raise Refusal(cause, "Add an entry such as `generate: kmeans`, or leave out `--variants`.")
    _check_folder(folder)
    notes: list[str] = []

    def pages() -> Iterator[tuple[Path, Export]]:
        for variant in range(1, variants + 1):
            for path, made in handouts(chosen, variant, variants, folder, format):
                if not force and path.match("problem-*.yaml"):
                    _check_same_problem(path, made)
                notes.extend(made.notes)
                yield path, made
            watch(variant, variants)

    with progress_bar("Setting the paper") as watch:
        files = set(save(pages(), force))
    students, staff = folder / STUDENTS, folder / STAFF
    size = f"{counted(len(chosen.slots), 'question')}, {counted(chosen.minutes, 'minute')}"
    print(f"Wrote {counted(variants, 'variant')} of the paper: {size}.\n")
    print(f"  Hand out  {students}   (question sheets, blank worksheets)")
    print(f"  Keep      {staff}  (solutions, mark schemes, problem files)\n")
    first = Path("variant-1")
    print("To mark a worksheet that comes back:")
    print(f"  tutor check {staff / first / 'problem-1.yaml'} answers-1.yaml")
    for note in [*dict.fromkeys(notes), *_leftovers([students, staff], files)]:
        print(
            "\n" + fill(note, WIDTH, break_on_hyphens=False, break_long_words=False),
            file=sys.stderr,
        )


def _check_folder(folder: Path) -> None:
    if folder.suffix.lower() in (".html", ".tex", ".md", ".txt", ".pdf"):
        fix = f"Give a folder, as in `-o {folder.with_suffix('')}`, and choose with `--format`."
        raise Refusal("a paper is several files, and `-o` names the folder for them.", fix)


def _check_same_problem(path: Path, made: Export) -> None:
    """A paper that was handed out cannot be marked once its problems and its seed are gone."""
    from tutor.render.stamp import stamped

    if path.is_file() and path.read_bytes() != stamped(made.text.encode(), made.kind):
        fix = "Choose another folder with `-o`, or add `--force` to write over it."
        cause = f"`{path}` is another paper's or has been changed, so nothing was written."
        raise Refusal(cause, fix)


def _leftovers(folders: list[Path], written: Collection[Path]) -> list[str]:
    """They may be an earlier paper's, or a student's work, so they are named but not removed."""
    found = (path for folder in folders for path in sorted(folder.rglob("*")))
    others = [path for path in found if path.is_file() and path not in written]
    if not others:
        return []
    more = f" and {counted(len(others) - 1, 'other file')}" * (len(others) > 1)
    return [f"Not part of this paper, and left alone: {others[0]}{more}. Check before handing out."]
