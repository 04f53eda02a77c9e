"""A paper: problems and their marks, from a few choices or from a paper file."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from tutor.methods.exercise import Exercise
from tutor.problem.refusal import Refusal

from .generation import Level, fresh_seed, generate
from .problems import Problem
from .topics import CORE, core_first, methods_of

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


def plan(
    file: Path | None = None,
    topics: Sequence[str] | None = None,
    seed: int | None = None,
    minutes: int | None = None,
    level: Level | None = None,
) -> Plan:
    """The choices override what a paper file says. A topic may be several, joined by commas."""
    words = [word for topic in topics or () for word in topic.split(",") if word.strip()]
    if file is not None:
        from .paper_file import read_plan

        if words:
            raise Refusal("a paper file lists its own problems.", "Leave out `--topics`.")
        return read_plan(file, seed, minutes, level)
    seed = fresh_seed() if seed is None else seed
    level = level or "exam"
    methods = _methods(words, Random(f"paper {seed}"), minutes, level)
    slots = [Slot(method, level, MARKS[level]) for method in methods]
    usual = MINUTES[level] * len(slots) if words else USUAL_MINUTES
    return Plan("Mock exam", minutes or usual, seed, slots)


def _methods(words: Sequence[str], chance: Random, minutes: int | None, level: Level) -> list[str]:
    """Each topic that was named, then as many more questions as there is time for."""
    named = [methods_of(word) for word in words]
    if named:
        pool = list(dict.fromkeys(m for row in _by_turns(named) for m in row))
        room = minutes // MINUTES[level] if minutes else len(pool)
        count = max(room, len({methods[0] for methods in named}))
    else:
        rest = core_first()[len(CORE) :]
        pool = [*chance.sample(CORE, len(CORE)), *chance.sample(rest, len(rest))]
        count = max(1, (minutes or USUAL_MINUTES) // MINUTES[level])
    return list(islice(cycle(pool), min(count, MOST_QUESTIONS)))


def _by_turns(lists: Sequence[Sequence[str]]) -> list[list[str]]:
    """The first of each list, then the second of each, and so on."""
    longest = max(map(len, lists))
    return [[row[turn] for row in lists if turn < len(row)] for turn in range(longest)]
