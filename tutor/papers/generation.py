"""Fresh problems. A method drafts them; here the drafts are solved and the best one is kept."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from random import Random, SystemRandom
from typing import Any, Literal, NamedTuple, TypeAlias

from tutor.marking.engine.marker import Marker
from tutor.methods import registry
from tutor.methods.exercise import Exercise, read
from tutor.problem.nodes import Scalar, from_python
from tutor.problem.refusal import Place, Refusal
from tutor.problem.source import open_source
from tutor.questions.question import Part
from tutor.questions.scheme import asked_of, marks_for_work
from tutor.working.prose import Text
from tutor.working.sheet import Sheet

from .problems import Problem, worth

Level: TypeAlias = Literal["easy", "exam", "hard"]
# These are counts and not times, so that a seed gives the same problem on every machine.
MOST_DRAFTS = 200
RIVAL_DRAFTS = 6
MOST_RUNS = 36
SHORTLIST = 4


class _Draft(NamedTuple):
    exercise: Exercise
    ask: list[str]


class _Trial(Sheet):
    """Keeps the answer, and whether a tie came up."""

    tied = False

    def announce(self, ties: Iterable[Text]) -> None:
        self.tied = self.tied or next(iter(ties), None) is not None


def fresh_seed() -> int:
    return SystemRandom().randrange(1, 100_000)


def generate(
    method: str, seed: int | str, level: Level = "exam", tie: bool = False, marks: float = 0
) -> Problem:
    """Of a few sound drafts, the one on which most of the known mistakes change the answer."""
    if tie and not registry.method(method).generator.can_tie:
        raise Refusal(f"there is no tie to set in {method} problems.", "Leave out `--tie`.")
    chance = Random(f"{method} {level} {seed}")
    best = next(_sound_drafts(method, chance, level, tie, MOST_DRAFTS), None)
    if best is None:
        fix = "Leave out `--tie`, or try another level." if tie else "Try another seed."
        raise Refusal(f"no {level} {method} problem came out{' with a tie' * tie}.", fix)
    # Each draft is solved exactly, with rounding, and once for each mistake.
    rivals = min(MOST_RUNS // (2 + len(_marker(best.exercise).slips)), SHORTLIST) - 1
    fewest = _hidden(best.exercise) if rivals > 0 else 0
    drafts = _sound_drafts(method, chance, level, tie, RIVAL_DRAFTS)
    for rival in islice(drafts, rivals if fewest else 0):
        if (hidden := _hidden(rival.exercise)) < fewest:
            best, fewest = rival, hidden
    source = best.exercise.source
    asked = [(Scalar("ask"), from_python(best.ask))] * bool(best.ask)
    source = source._replace(pairs=[*source.pairs, *asked])
    return Problem.from_source(worth(source, marks or usual_marks(method, level)))


@cache
def usual_marks(method: str, level: Level) -> int:
    """The same for every problem of a kind, so that variants of a paper have the same marks."""
    exercise, ask = next(_sound_drafts(method, Random(level), level, False, MOST_DRAFTS))
    part = Part("", exercise, ask=dict.fromkeys(ask, ""))
    return marks_for_work(asked_of(part, Place(), []).tasks)


def _sound_drafts(
    method: str, chance: Random, level: Level, tie: bool, tries: int
) -> Iterator[_Draft]:
    drafter = registry.method(method).generator
    for _ in range(tries):
        keys = drafter.draft(chance, level)
        ask = keys.pop("ask", [])
        words: dict[str, Any] = {key: keys[key] for key in ("title", "question")}
        try:
            exercise = read(open_source({**words, "method": method, **keys}))
            exact = _tried(exercise)
        except Refusal:
            continue
        if exact.tied != tie or not drafter.suits(exact.answer, level):
            continue
        if tie or _survives_rounding(exercise, exact):
            yield _Draft(exercise, ask)


def _tried(exercise: Exercise, carry: int | None = None) -> _Trial:
    trial = _Trial(carry)
    exercise.run(trial)
    return trial


def _survives_rounding(exercise: Exercise, exact: _Trial) -> bool:
    """Whether someone who works to two decimals meets no tie, and decides everything alike."""
    rounded = _tried(exercise, carry=2)
    return not rounded.tied and _decisions(rounded.answer) == _decisions(exact.answer)


def _decisions(answer: Any) -> Any:
    if isinstance(answer, dict):
        return {key: _decisions(value) for key, value in answer.items()}
    if isinstance(answer, list):
        return [_decisions(value) for value in answer]
    return None if isinstance(answer, float) else answer


def _marker(exercise: Exercise) -> Marker:
    """One that knows only the method's own mistakes."""
    marker = Marker(exercise)
    marker.slips = [slip for slip in marker.slips if not slip.convention and not slip.generic]
    return marker


def _hidden(exercise: Exercise) -> int:
    """How many known mistakes would still give the right answer."""
    marker = _marker(exercise)
    return len(marker.slips) - len(marker.caught_slips())
