"""A paper: problems and their marks, and the plan that its variants share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from tutor.problem.refusal import Refusal

from .fixed_keys import Pairs
from .generation import Level, variant_of
from .problems import Problem

if TYPE_CHECKING:
    from .varying import Varied

USUAL_MINUTES = 60
# What a set problem is worth if nothing says, and how long one question is given.
MARKS: dict[Level, int] = {"easy": 6, "exam": 10, "hard": 15}
MINUTES: dict[Level, int] = {"easy": 8, "exam": 12, "hard": 18}
WRITTEN_MINUTES = 7
_DRAWS = 20


class Cover(NamedTuple):
    """What stands above the questions. With no `instructions`, it has the usual ones."""

    course: str = ""
    date: str = ""
    due: str = ""
    instructions: Sequence[str] = ()
    timed: bool = True


class Paper(NamedTuple):
    """`space` has the lines to leave for each question's answer."""

    title: str
    minutes: int
    problems: Sequence[Problem]
    variant: int | str = 1
    cover: Cover = Cover()
    space: Sequence[int] = ()

    @property
    def marks(self) -> float:
        return sum(problem.question.marks or 0 for problem in self.problems)


class Slot(NamedTuple):
    """A place on the paper: a set problem, or the name of a method to make a fresh one for.

    A fresh one has these `keys`. A set one has other numbers in each variant if it is `varied`.
    """

    problem: Problem | str
    level: Level
    marks: float
    keys: Pairs = ()
    varied: "Varied | None" = None
    space: int = 0

    def drawn(self, paper_seed: str, seed: str) -> Problem:
        if isinstance(self.problem, str):
            return variant_of(self.problem, paper_seed, seed, self.level, self.marks, self.keys)
        return self.varied.variant(seed) if self.varied else self.problem

    @property
    def varies(self) -> bool:
        return isinstance(self.problem, str) or bool(self.varied)

    @property
    def minutes(self) -> int:
        is_written = isinstance(self.problem, Problem) and self.problem.item
        return WRITTEN_MINUTES if is_written else MINUTES[self.level]


class Plan(NamedTuple):
    """What every variant has in common."""

    title: str
    minutes: int
    seed: int
    slots: Sequence[Slot]
    cover: Cover = Cover()

    @property
    def varies(self) -> bool:
        return any(slot.varies for slot in self.slots)

    def paper(self, variant: int | str = 1) -> Paper:
        """Variants differ only in their numbers."""
        problems: list[Problem] = []
        for number, slot in enumerate(self.slots, 1):
            seeds = (f"{self.seed}/{variant}/{number}/{draw}" for draw in range(_DRAWS))
            draws = (slot.drawn(f"{self.seed}/{number}", seed) for seed in seeds)
            problems.append(_unlike(problems, draws))
        space = [slot.space for slot in self.slots]
        return Paper(self.title, self.minutes, problems, variant, self.cover, space)

    def papers(self, ids: Sequence[str]) -> Iterator[Paper]:
        """Each depends on the seed and its id alone, unless that gives an earlier one's numbers."""
        seen: set[tuple[str, ...]] = set()
        for id in ids:
            for draw in range(_DRAWS):
                paper = self.paper(f"id {id} #{draw}")
                if (texts := tuple(problem.text for problem in paper.problems)) not in seen:
                    break
            if texts in seen and self.varies:
                cause = f"these questions gave only {len(seen)} different papers for {len(ids)}."
                raise Refusal(cause, "Add a question that varies, or set a larger one.")
            seen.add(texts)
            yield paper


def _unlike(earlier: Sequence[Problem], draws: Iterable[Problem]) -> Problem:
    for problem in draws:
        if all(problem.text != other.text for other in earlier):
            break
    return problem
