"""How a paper is chosen, for `tutor exam` and `tutor paper`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from tutor.problem.limits import MOST_MINUTES, MOST_QUESTIONS

from .options import method_names

PaperFile = Annotated[
    Path | None,
    typer.Argument(metavar="[PAPER]", help="A YAML file that lists problems and their marks."),
]
Topics = Annotated[
    list[str] | None,
    typer.Option(
        "--topics",
        metavar="A,B",
        help="What to ask about. Default: a mixture.",
        autocompletion=method_names,
    ),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives the same questions."),
]
Minutes = Annotated[
    int | None,
    typer.Option("--minutes", min=1, max=MOST_MINUTES, metavar="N", help="The time allowed."),
]
LevelOption = Annotated[
    Literal["easy", "exam", "hard"] | None,
    typer.Option("--level", case_sensitive=False, help="How hard. Default: exam."),
]
WrittenOption = Annotated[
    int | None,
    typer.Option(
        "--written",
        min=0,
        max=MOST_QUESTIONS,
        metavar="N",
        help="How many written questions. Default: a third of the time.",
    ),
]
