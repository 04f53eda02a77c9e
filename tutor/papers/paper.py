"""A paper: problems and their marks, and the plan that its variants share."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor.methods.exercise import Exercise

from .generation import Level, generate
from .problems import Problem

USUAL_MINUTES = 60
MOST_MINUTES = 600
MOST_QUESTIONS = 50
# What one question is worth, and how long it is given.
MARKS: dict[Level, int] = {"easy": 6, "exam": 10, "hard": 15}
MINUTES: dict[Level, int] = {"easy": 8, "exam": 12, "hard": 18}
_DRAWS = 20


class Question(NamedTuple):
    """`text` is a problem file that needs no other file."""

    text: str
    exercise: Exercise
    marks: float


class Paper(NamedTuple):
    title: str
    minutes: int
    questions: Sequence[Question]
    variant: int = 1

    @property
    def marks(self) -> float:
        return sum(question.marks for question in self.questions)


class Slot(NamedTuple):
    """A place on the paper: a set problem, or the name of a method to make a fresh one for."""

    problem: Problem | str
    level: Level
    marks: float


class Plan(NamedTuple):
    """What every variant has in common."""

    title: str
    minutes: int
    seed: int
    slots: Sequence[Slot]

    @property
    def varies(self) -> bool:
        return any(isinstance(slot.problem, str) for slot in self.slots)

    def paper(self, variant: int = 1) -> Paper:
        """Variants have the same methods and marks, with other numbers."""
        questions: list[Question] = []
        for number, slot in enumerate(self.slots, 1):
            problem = slot.problem
            if isinstance(problem, str):
                seed = f"{self.seed}/{variant}/{number}"
                problem = _unlike(questions, problem, seed, slot.level)
            questions.append(Question(*problem, slot.marks))
        return Paper(self.title, self.minutes, questions, variant)


def _unlike(earlier: Sequence[Question], method: str, seed: str, level: Level) -> Problem:
    for draw in range(_DRAWS):
        problem = generate(method, f"{seed}/{draw}", level)
        if all(problem.text != question.text for question in earlier):
            break
    return problem
