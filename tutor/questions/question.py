"""A question and its parts. A plain problem is a question of one part, which has no letter."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tutor.methods.exercise import Exercise
from tutor.problem.nodes import Node, Scalar
from tutor.problem.scalars import canonical
from tutor.problem.source import Source

if TYPE_CHECKING:
    from tutor.marking.engine.scheme import Task


class Point(NamedTuple):
    """One point of a model answer. `example` names a library problem that shows it."""

    text: str
    marks: float
    example: str = ""


class Row(NamedTuple):
    """A line of a mark scheme."""

    tasks: "list[Task]"
    marks: float


class Part(NamedTuple):
    """It is worked by its `exercise`, or else it is written, and `points` are its model answer.

    text      Its own question, if it has one.
    marks     What it is worth. With None it is the whole problem, at the method's own weights.
    ask       The keys of the answer that it wants, each in words. With none it wants them all.
    settings  The keys in which it differs from the question as a whole.
    """

    letter: str
    exercise: Exercise | None
    text: str = ""
    marks: float | None = None
    ask: Mapping[str, str] = {}
    settings: Sequence[tuple[Scalar, Node]] = ()
    points: Sequence[Point] = ()
    scheme: Sequence[Row] = ()

    @property
    def label(self) -> str:
        """What stands before its headings: "(a) "."""
        return f"({self.letter}) " * bool(self.letter)


class Question(NamedTuple):
    """Where the parts come from a list of values for one key, their answers are `compared`."""

    source: Source
    title: str
    text: str
    note: str
    parts: Sequence[Part]
    compared: bool = False

    @classmethod
    def of(cls, exercise: Exercise) -> "Question":
        words = exercise.title, exercise.question, exercise.note
        return cls(exercise.source, *words, [Part("", exercise)])

    @property
    def worked_parts(self) -> Iterator[tuple[Part, Exercise]]:
        return ((part, part.exercise) for part in self.parts if part.exercise)

    @property
    def exercise(self) -> Exercise | None:
        """The first that it has."""
        return next((exercise for _, exercise in self.worked_parts), None)

    @property
    def marks(self) -> float | None:
        marks = [part.marks for part in self.parts if part.marks is not None]
        return sum(marks) if marks else None

    @property
    def method(self) -> str:
        return self.exercise.name if self.exercise else "written"

    @property
    def algorithm(self) -> Sequence[str]:
        """The lines that its steps point at, if its parts agree on them."""
        found = {tuple(exercise.algorithm) for _, exercise in self.worked_parts}
        return found.pop() if len(found) == 1 else ()

    @property
    def subject(self) -> str:
        """What it is on. Its own title may hint at the answer."""
        return self.exercise.method.title if self.exercise else "A written answer"


def in_marks(marks: float) -> str:
    return f"{marks:g} mark{'s' * (marks != 1)}"


def letter_of(key: str) -> str:
    """Of `a`, `(a)` or `Part A`."""
    return canonical(key).removeprefix("part").strip("().")
