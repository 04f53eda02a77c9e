"""Fresh problems. A method drafts them; here the best of a few sound drafts is kept."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from random import Random, SystemRandom
from typing import Any

from tutor.marking.engine.marker import Marker
from tutor.methods import registry
from tutor.methods.exercise import Exercise, method_named
from tutor.problem.course import Course, following
from tutor.problem.nodes import Scalar, from_python
from tutor.problem.refusal import Place, Refusal
from tutor.questions.question import Part
from tutor.questions.scheme import asked_of, marks_for_work

from .drafting import (
    MOST_DRAFTS,
    Draft,
    Keys,
    Recipe,
    alike,
    drawn,
    first_draft,
    kind_for,
    sound_drafts,
    words_hold,
)
from .drafting import Level as Level
from .fixed_keys import Fixed, Pairs, fixed_keys
from .problems import Problem, worth

OTHER_DRAFTS = 6
MOST_RUNS = 36
SHORTLIST = 4
# The draft that a paper's variants are like, and whether its words hold, by what decided it.
_MODELS: dict[str, tuple[Draft, bool]] = {}


def fresh_seed() -> int:
    return SystemRandom().randrange(1, 100_000)


def generate(
    method: str,
    seed: int | str,
    level: Level = "exam",
    tie: bool = False,
    marks: float = 0,
    keys: Mapping[str, Any] | Pairs = (),
) -> Problem:
    """A problem that holds `keys`, those that `method` implies if an alias, and the course's."""
    fixed, method = fixed_keys(method, keys), method_named(method)
    if tie and not registry.method(method).generator.can_tie:
        raise Refusal(f"there is no tie to set in {method} problems.", "Leave out `--tie`.")
    # The course has its say through the fixed keys alone.
    with following(Course()):
        first, chance = _first(method, seed, level, tie, fixed)
        if fixed:
            others = alike(first, chance, OTHER_DRAFTS)
        else:
            others = drawn(first.recipe, chance, OTHER_DRAFTS)
        best = _best(first, others)
        worded = not fixed or words_hold(best)
    return _problem(best, worded, marks)


def variant_of(
    method: str,
    paper_seed: int | str,
    variant_seed: int | str,
    level: Level = "exam",
    marks: float = 0,
    keys: Mapping[str, Any] | Pairs = (),
) -> Problem:
    """Problems with the same `paper_seed` differ only in their numbers."""
    fixed, method = fixed_keys(method, keys), method_named(method)
    with following(Course()):
        if (name := repr((method, paper_seed, level, fixed))) not in _MODELS:
            model, _ = _first(method, paper_seed, level, False, fixed)
            _MODELS[name] = model, not fixed or words_hold(model)
        model, worded = _MODELS[name]
        chance = Random(f"{method} {level} {paper_seed} variant {variant_seed}")
        first = next(sound_drafts(model.recipe, alike(model, chance, MOST_DRAFTS)), model)
        # Fewer to choose from, since a class may need hundreds of these.
        best = _best(first, alike(model, chance, OTHER_DRAFTS // 3))
    return _problem(best, worded, marks)


@cache
def usual_marks(method: str, level: Level) -> int:
    """The same for every problem of a method, so that a paper can be planned before it is made."""
    method = method_named(method)
    usual = Recipe(method, registry.method(method).generator, level)
    with following(Course()):
        draft = first_draft(usual, (), Random(level))
        part = Part("", draft.exercise, ask=dict.fromkeys(draft.keys.get("ask", ()), ""))
        return marks_for_work(asked_of(part, Place(), []).tasks)


def _first(
    method: str, seed: int | str, level: Level, tie: bool, fixed: list[Fixed]
) -> tuple[Draft, Random]:
    chance = Random(f"{method} {level} {seed}")
    wanted = Recipe(method, kind_for(method, level, seed), level, tie)
    return first_draft(wanted, fixed, chance), chance


def _best(best: Draft, others: Iterable[Keys]) -> Draft:
    """The one on which most of the known mistakes change the answer."""
    # Each draft is solved exactly, with rounding, and once for each mistake.
    marker = _marker(best.exercise)
    if marker.runs.has_skipped:
        return best  # It is too long to work by hand, and slow to try with each mistake.
    more = min(MOST_RUNS // (2 + len(marker.slips)), SHORTLIST) - 1
    fewest = _uncaught_slips(best.exercise) if more > 0 else 0
    for other in islice(sound_drafts(best.recipe, others), more if fewest else 0):
        if (uncaught := _uncaught_slips(other.exercise)) < fewest:
            best, fewest = other, uncaught
    return best


def _problem(draft: Draft, worded: bool, marks: float) -> Problem:
    """With no words of its own, it is worded from `ask` and its keys when it is set."""
    source = draft.exercise.source
    pairs = [pair for pair in source.pairs if worded or pair[0].text not in ("title", "question")]
    marks = marks or usual_marks(draft.recipe.method, draft.recipe.level)
    # A convention that was passed over must not come back when the file is read.
    closed = (Scalar("conventions"), Scalar("none"))
    if ask := draft.keys.get("ask"):
        asked = [*pairs, (Scalar("ask"), from_python(ask)), closed]
        # With fixed keys the answer may lack what the draft asks for. Then all of it is asked.
        with suppress(Refusal):
            return Problem.from_source(worth(source._replace(pairs=asked), marks))
    return Problem.from_source(worth(source._replace(pairs=[*pairs, closed]), marks))


def _marker(exercise: Exercise) -> Marker:
    """One that knows only the method's own mistakes."""
    marker = Marker(exercise)
    marker.slips = [slip for slip in marker.slips if not slip.convention and not slip.generic]
    return marker


def _uncaught_slips(exercise: Exercise) -> int:
    """How many known mistakes would still give the right answer."""
    marker = _marker(exercise)
    return len(marker.slips) - len(marker.caught_slips())
