"""`tutor generate`"""

from typing import Annotated

import typer

from .options import Settings, method_names
from .output import Destination, FileOption, ForceOption
from .paper_options import LevelOption, Seed


def command(
    method: Annotated[
        str,
        typer.Argument(
            metavar="METHOD", help="Such as knn, kmeans or svm.", autocompletion=method_names
        ),
    ],
    seed: Seed = None,
    level: LevelOption = None,
    tie: Annotated[bool, typer.Option("--tie", help="Make a tie come up in the working.")] = False,
    settings: Settings = None,
    file: FileOption = None,
    force: ForceOption = False,
) -> None:
    """Make a fresh problem file.

    \b
    Examples:
      tutor generate kmeans --seed 7 -o homework.yaml
      tutor generate svm --level hard -o hard.yaml
      tutor generate knn --tie
      tutor generate knn --set metric=manhattan
    """
    from tutor.api.setting import generate
    from tutor.render.export import Export

    text = generate(method, seed=seed, level=level or "exam", tie=tie, settings=settings or ())
    Destination(file, force).send(Export(text, "yaml"))
