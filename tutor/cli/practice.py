"""`tutor practice`"""

from typing import Annotated

import typer

from .complaint import unsaved
from .options import method_names
from .paper_options import LevelOption, Seed


def command(
    topic: Annotated[
        str | None,
        typer.Argument(
            metavar="[TOPIC]",
            help="Such as knn. Default: what is due or weakest.",
            autocompletion=method_names,
        ),
    ] = None,
    level: LevelOption = None,
    seed: Seed = None,
    new: Annotated[bool, typer.Option("--new", help="Give up an unfinished problem.")] = False,
) -> None:
    """Work fresh problems, and have each step marked.

    \b
    Examples:
      tutor practice
      tutor practice kmeans --level easy
      tutor practice svm --seed 12
    """
    from tutor.api.revising import practice

    practice(topic, level=level, seed=seed, new=new, warn=unsaved)
