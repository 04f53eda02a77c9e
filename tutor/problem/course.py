"""The course that is being followed. With none, everything is on it and nothing is decided."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from pathlib import Path
from typing import NamedTuple, TypeAlias

from tutor.working.symbols import RENAMED

from .nodes import Pair

# Keys and their values, by method. Those under "" are for every method.
Conventions: TypeAlias = Mapping[str, Sequence[Pair]]


class Course(NamedTuple):
    """`weights` has each of its methods, by name. `questions` holds quiz and written ones.

    `own_weights` are those of topics that only its own lessons teach.
    """

    title: str = ""
    weights: Mapping[str, float] = {}
    conventions: Mapping[str, Sequence[Pair]] = {}
    exam: date | None = None
    problems: Path | None = None
    lessons: Path | None = None
    questions: Path | None = None
    notation: Mapping[str, str] = {}
    own_weights: Mapping[str, float] = {}

    def keys_for(self, method: str) -> Sequence[Pair]:
        """The conventions that bear on this method. Its own come last, and win."""
        return [*self.conventions.get("", ()), *self.conventions.get(method, ())]


_CURRENT: ContextVar[Course | None] = ContextVar("course", default=None)


def current() -> Course:
    return _CURRENT.get() or Course()


def adopt(course: Course) -> None:
    _CURRENT.set(course)
    RENAMED.set(course.notation)


@contextmanager
def following(course: Course) -> Iterator[None]:
    before = current()
    adopt(course)
    try:
        yield
    finally:
        adopt(before)
