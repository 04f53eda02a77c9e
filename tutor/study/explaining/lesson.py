"""Lessons as their files give them. `docs/writing-lessons.md` describes the format."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tutor.papers.records import load_content
from tutor.problem import library
from tutor.problem.course import current

FOLDER = Path(__file__).parents[1] / "lessons"


class Section(NamedTuple):
    """A heading and what stands under it. One with a `method` is that method's own lesson.

    `terms` gives a definition for each list of names, which are separated by commas.
    """

    heading: str
    body: Sequence[Any]
    terms: Mapping[str, str] = {}
    method: str = ""
    mistakes: Sequence[str] = ()

    @property
    def examples(self) -> list[Mapping[str, Any]]:
        return [item for item in self.body if isinstance(item, dict) and "show" in item]


class Lesson(NamedTuple):
    """`before` and `after` stand round the worked `example`, which is a library problem.

    `takes` names methods of other topics whose problems may stand in for the example.
    """

    topic: str
    title: str
    summary: str
    example: str
    before: Sequence[Section]
    after: Sequence[Section]
    mistakes: Sequence[str]
    strengths: Sequence[str]
    weaknesses: Sequence[str]
    uses: Sequence[str]
    next: Mapping[str, str]
    takes: Sequence[str] = ()

    @property
    def sections(self) -> list[Section]:
        return [*self.before, *self.after]

    def section_on(self, method: str) -> Section | None:
        return next((section for section in self.sections if section.method == method), None)


def topics() -> list[str]:
    """In the order of the course: that of the methods, with a survey before those that it takes."""
    from tutor.methods.registry import METHODS

    order = list(dict.fromkeys(listing.topic for listing in METHODS.values()))
    for topic in sorted({file.stem for file in FOLDER.glob("*.yaml")} - set(order)):
        order.insert(order.index(METHODS[_shipped(topic).takes[0]].topic), topic)
    return list(dict.fromkeys([*order, *_own()]))


def _own() -> dict[str, Path]:
    return {file.stem: file for file in library.files_in(current().lessons)}


def load(topic: str) -> Lesson:
    """The course's own lesson on the topic, if it has one."""
    if file := _own().get(topic):
        from .own_lesson import lesson_keys

        return _lesson(topic, lesson_keys(file))
    return _shipped(topic)


@cache
def _shipped(topic: str) -> Lesson:
    return _lesson(topic, load_content(FOLDER / f"{topic}.yaml"))


def _lesson(topic: str, keys: dict[str, Any]) -> Lesson:
    for part in ("before", "after"):
        keys[part] = [Section(**section) for section in keys.get(part, ())]
    return Lesson(topic, **keys)
