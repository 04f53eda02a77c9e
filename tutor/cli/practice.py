"""`tutor practice`"""

from typing import Annotated

import typer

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
    from tutor.papers.topics import core_first, methods_of
    from tutor.render.terminal.output import Terminal
    from tutor.study.revising.practice import Practice

    from .saving import open_store

    methods = core_first() if topic is None else methods_of(topic)
    Practice(open_store(), Terminal(), methods, level, seed).run(new)
