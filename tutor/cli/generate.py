"""`tutor generate`"""

import sys
from typing import Annotated

import typer

from .options import method_names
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
) -> None:
    """Print a fresh problem file.

    \b
    Examples:
      tutor generate kmeans --seed 7 > homework.yaml
      tutor generate svm --level hard | tutor solve -
      tutor generate knn --tie
    """
    from tutor.methods.exercise import method_named
    from tutor.study.setting.generation import fresh_seed, generate

    method, level = method_named(method), level or "exam"
    seed = fresh_seed() if seed is None else seed
    problem = generate(method, seed, level, tie)
    again = f"# tutor generate {method} --seed {seed} --level {level}{' --tie' * tie}\n"
    sys.stdout.buffer.write((again + problem.text).encode())
