"""Sound drafts: those that solve well by hand, with any fixed keys, and others like them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Literal, NamedTuple, TypeAlias

from tutor.methods import registry
from tutor.methods.exercise import Exercise, read
from tutor.problem.checked import Unused
from tutor.problem.nodes import Node, Scalar, from_python, is_empty, spelled
from tutor.problem.refusal import Place, Refusal, listed
from tutor.problem.source import open_source
from tutor.toolkit.method import Generator
from tutor.working.prose import Text
from tutor.working.sheet import Sheet

from .fixed_keys import Fixed

Level: TypeAlias = Literal["easy", "exam", "hard"]
Keys: TypeAlias = dict[str, Any]
# These are counts and not times, so that a seed gives the same problem on every machine.
MOST_DRAFTS = 200
MOST_REFUSED = 12
MOST_UNLIKE = 5_000
HARDER_SHARE = {"easy": 0, "exam": 1 / 3, "hard": 1 / 2}
_WORDS = ("title", "question")
# Any other key with a single value is a setting, which problems that are alike share.
_NOT_SETTINGS = {"b", "query", "tp", "fn", "fp", "tn", "errors", "grid", "probabilities"}


class Recipe(NamedTuple):
    """How a draft becomes a problem. `keys` replace its own, and an empty one removes its key.

    Unless `suited`, the generator's own test is waived, since no draft passes it with these keys.
    """

    method: str
    kind: Generator
    level: Level
    tie: bool = False
    keys: Mapping[str, Node] = {}
    suited: bool = True


class Draft(NamedTuple):
    """`keys` are as the generator gave them."""

    recipe: Recipe
    keys: Keys
    exercise: Exercise


class _Trial(Sheet):
    """Keeps the answer, and whether a tie came up."""

    tied = False

    def announce(self, ties: Iterable[Text]) -> None:
        self.tied = self.tied or next(iter(ties), None) is not None


def sound_drafts(recipe: Recipe, drafts: Iterable[Keys]) -> Iterator[Draft]:
    for keys in drafts:
        with suppress(Refusal):
            draft = Draft(recipe, keys, _read(recipe, keys))
            if _is_sound(draft, tried(draft.exercise)):
                yield draft


def drawn(recipe: Recipe, chance: Random, tries: int = MOST_DRAFTS) -> Iterator[Keys]:
    return (recipe.kind.draft(chance, recipe.level) for _ in range(tries))


def kind_for(method: str, level: Level, seed: int | str) -> Generator:
    usual, chance = registry.method(method).generator, Random(f"kind {method} {level} {seed}")
    is_harder = usual.harder and chance.random() < HARDER_SHARE[level]
    return chance.choice(usual.harder) if is_harder else usual


def first_draft(wanted: Recipe, fixed: Sequence[Fixed], chance: Random) -> Draft:
    """A sound draft with the typed keys, and as many of the course's as can be taken."""
    if not fixed:
        for kind in (wanted.kind, registry.method(wanted.method).generator):
            recipe = wanted._replace(kind=kind)
            if found := next(sound_drafts(recipe, drawn(recipe, chance)), None):
                return found
        raise _no_draft(wanted, fixed)
    taken = [each for each in fixed if each.typed]
    try:
        return _with_keys(wanted, fixed, chance)
    except Refusal:
        if len(taken) == len(fixed):
            raise
    found = first_draft(wanted, taken, chance)
    for each in fixed:
        with suppress(Refusal):
            if not each.typed:
                found = _with_keys(wanted, [*taken, each], chance)
                taken.append(each)
    return found


def _with_keys(wanted: Recipe, fixed: Sequence[Fixed], chance: Random) -> Draft:
    refusals: list[Refusal] = []
    for recipe, drafts in _candidates(wanted, fixed, chance):
        unsuited, refused = None, 0
        for keys in drafts:
            try:
                draft = _taking(recipe, keys, fixed)
                exact = tried(draft.exercise)
            except Refusal as refusal:
                refusals.append(refusal)
                if (refused := refused + 1) == MOST_REFUSED:
                    break
                continue
            refused = 0
            if _is_sound(draft, exact):
                return draft
            waived = draft._replace(recipe=draft.recipe._replace(suited=False))
            unsuited = unsuited or (waived if _is_sound(waived, exact) else None)
        if unsuited:
            return unsuited
    raise _no_draft(wanted, fixed, refusals)


def _candidates(
    wanted: Recipe, fixed: Sequence[Fixed], chance: Random
) -> Iterator[tuple[Recipe, list[Keys]]]:
    """The drafts of each kind, with those that agree with the keys first.

    Only typed keys are worth a problem of another level.
    """
    usual = registry.method(wanted.method).generator
    kinds = (usual, *usual.harder, *usual.on_request)

    def fit(keys: Keys) -> tuple[int, int]:
        held = [each.agrees(keys[each.key.name]) for each in fixed if each.key.name in keys]
        return -held.count(True), held.count(False)

    def rank(candidate: tuple[Recipe, list[Keys]]) -> tuple[int, ...]:
        kind, (agreed, changed) = candidate[0].kind, fit(candidate[1][0])
        return agreed, kind not in (usual, wanted.kind), changed, kind is not wanted.kind

    others: list[Level] = ["exam", "hard", "easy"] if any(each.typed for each in fixed) else []
    for level in dict.fromkeys([wanted.level, *others]):
        recipes = [wanted._replace(kind=kind, level=level) for kind in kinds]
        yield from sorted(((r, sorted(drawn(r, chance), key=fit)) for r in recipes), key=rank)


def _taking(recipe: Recipe, keys: Keys, fixed: Sequence[Fixed]) -> Draft:
    """The draft's own keys give way to the fixed ones, and the course's go if they have no use."""
    values = {each.key.name: each.value for each in fixed}
    typed = {each.key.name for each in fixed if each.typed}
    refusals = []
    while True:
        recipe = recipe._replace(keys=dict(values))
        try:
            return Draft(recipe, keys, _read(recipe, keys))
        except Refusal as refusal:
            refusals.append(refusal)
            unused = refusal.key if isinstance(refusal, Unused) else ""
            name = unused or (refusal.faults[0].place or Place()).file
            is_spare = name not in typed if unused else name in keys and name not in values
            if not is_spare or (name in values and is_empty(values[name])):
                raise refusals[0] from None
            values[name] = Scalar("")


def _no_draft(wanted: Recipe, fixed: Sequence[Fixed], refusals: Sequence[Refusal] = ()) -> Refusal:
    method, tie = wanted.method, " with a tie" * wanted.tie
    if not fixed:
        fix = "Leave out `--tie`, or try another level." if tie else "Try another seed."
        return Refusal(f"no {wanted.level} {method} problem came out{tie}.", fix)
    keys = listed(f"`{each.key.name}={spelled(each.value)}`" for each in fixed)
    if refusals:
        cause, fix, _ = refusals[0].faults[0]
        return Refusal(f"no fresh {method} problem can take {keys}: {cause}", fix)
    fix = "Leave out `--tie`." if tie else "Try another value, or add `--tie`."
    return Refusal(f"with {keys}, no {method} problem came out{tie or ' free of ties'}.", fix)


def _read(recipe: Recipe, keys: Keys) -> Exercise:
    # Each value's place is its key, so that a refusal says which of them is in the way.
    own = {name: from_python(value, Place(name)) for name, value in keys.items() if name != "ask"}
    pairs = {name: own[name] for name in _WORDS} | {"method": Scalar(recipe.method)} | own
    pairs |= recipe.keys
    return read(open_source({name: node for name, node in pairs.items() if not is_empty(node)}))


def _is_sound(draft: Draft, exact: _Trial) -> bool:
    recipe = draft.recipe
    try:
        suits = not recipe.suited or recipe.kind.suits(exact.answer, recipe.level)
    except (LookupError, TypeError, ValueError):
        # Fixed keys can give an answer of a form that the generator does not know.
        if not recipe.keys:
            raise
        return False
    if exact.tied != recipe.tie or not suits:
        return False
    return recipe.tie or survives_rounding(draft.exercise, exact)


def tried(exercise: Exercise, carry: int | None = None) -> _Trial:
    trial = _Trial(carry)
    exercise.run(trial)
    return trial


def survives_rounding(exercise: Exercise, exact: _Trial) -> bool:
    """Whether someone who works to two decimals meets no tie, and decides everything alike."""
    try:
        rounded = tried(exercise, carry=2)
    except Refusal:
        return False
    return not rounded.tied and decisions(rounded.answer) == decisions(exact.answer)


def decisions(answer: Any) -> Any:
    if isinstance(answer, dict):
        return {key: decisions(value) for key, value in answer.items()}
    if isinstance(answer, list):
        return [decisions(value) for value in answer]
    return None if isinstance(answer, float) else answer


def words_hold(draft: Draft) -> bool:
    """Whether the fixed keys leave the draft's title and question true.

    They do if they change none of its keys and nothing in its working, and if the words name no
    other choice: on a line, every metric gives the same working.
    """
    from tutor.render.data import steps_data

    def working(exercise: Exercise) -> Any:
        document = exercise.work().document
        return steps_data(document.steps, document.notation)

    keys, recipe, added = draft.keys, draft.recipe, False
    words = " ".join(keys[name] for name in _WORDS).casefold()
    for key in draft.exercise.method.keys:
        if key.name not in recipe.keys:
            continue
        fixed = Fixed(key, recipe.keys[key.name])
        if key.name in keys and not fixed.agrees(keys[key.name]):
            return False
        if key.name not in keys and not is_empty(fixed.value):
            added = True
            named = (c for c in key.kind.schema.get("enum", ()) if f" {c} " in f" {words} ")
            if not all(map(fixed.agrees, named)):
                return False
    return not added or working(draft.exercise) == working(_read(recipe._replace(keys={}), keys))


def alike(model: Draft, chance: Random, tries: int) -> Iterator[Keys]:
    """Drafts that differ from this one only in their numbers."""
    form, wording = _form(model.keys), _wording(model.keys)
    for _ in range(tries):
        drafts = drawn(model.recipe, chance, MOST_UNLIKE)
        found = next((d for d in drafts if _form(d) == form and _wording(d) == wording), None)
        if found is None:
            return
        yield found


def _form(keys: Keys) -> Keys:
    """The settings, and the size of everything else."""
    form = {name: value for name, value in keys.items() if name not in {*_NOT_SETTINGS, "question"}}
    if "errors" in keys:
        del form["n"]  # The size of a test set is only a number to put in.
    sizes = {name: _size(value) for name, value in keys.items() if name != "ask"}
    sizes = {name: size for name, size in sizes.items() if size}
    return form | sizes | {"columns": sorted(keys.get("columns", ()))}


def _size(value: Any) -> tuple[int, ...]:
    """Its length, and that of its rows if they are all alike."""
    if not isinstance(value, dict | list):
        return ()
    rows = set(map(_size, value.values() if isinstance(value, dict) else value))
    return (len(value), *(rows.pop() if len(rows) == 1 else ()))


def _wording(keys: Keys) -> str:
    """The question, without the numbers and the names that it takes from the data."""
    data = keys.get("data")
    names = {*keys.get("columns", ()), *(data if isinstance(data, dict) else ())}
    if isinstance(keys.get("query"), list):
        names |= {value for value in keys["query"] if isinstance(value, str)}
    words = re.sub(r"[-−]?\d+(\.\d+)?", "#", keys["question"])
    return re.sub(r"\w[\w-]*", lambda word: "#" if word[0] in names else word[0], words)
