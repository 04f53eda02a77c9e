"""The written questions that come with the program, each with its model answer in points."""

from pathlib import Path
from typing import NamedTuple

import yaml

FOLDER = Path(__file__).parent / "written"
FORMS = ("explain", "define", "algorithm", "strengths", "compare", "derive")


class WrittenQuestion(NamedTuple):
    """`example` and `algorithm` name library problems, whose solver supplies those points.

    `needs` lists any other topics that it asks about.
    """

    id: str
    topic: str
    form: str
    question: str
    points: list[str]
    example: str = ""
    algorithm: str = ""
    needs: tuple[str, ...] = ()


def written_bank(*topics: str) -> list[WrittenQuestion]:
    """The questions on these topics, or on all."""
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return [
        WrittenQuestion(topic=file.stem, **{"points": [], **keys})
        for file in sorted(FOLDER.glob("*.yaml"))
        if file.stem in topics or not topics
        for keys in yaml.load(file.read_bytes(), loader)["questions"]
    ]
