"""`tutor exam`"""

from typing import Annotated

import typer

from .complaint import unsaved
from .paper_options import LevelOption, Minutes, PaperFile, Seed, Topics, WrittenOption


def command(
    file: PaperFile = None,
    topics: Topics = None,
    minutes: Minutes = None,
    level: LevelOption = None,
    written: WrittenOption = None,
    seed: Seed = None,
    new: Annotated[bool, typer.Option("--new", help="Give up an unfinished exam.")] = False,
    review: Annotated[bool, typer.Option("--review", help="See the last results again.")] = False,
) -> None:
    """Sit a timed mock exam. An interrupted one resumes.

    \b
    Examples:
      tutor exam
      tutor exam --minutes 30 --topics knn,kmeans
      tutor exam paper.yaml
    """
    from tutor.api.revising import exam

    exam(
        file,
        topics=topics,
        minutes=minutes,
        level=level,
        written=written,
        seed=seed,
        new=new,
        review=review,
        warn=unsaved,
    )
