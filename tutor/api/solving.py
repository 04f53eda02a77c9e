"""Finding, starting, reading and solving a problem."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from tutor.methods import registry
from tutor.methods.exercise import COMMON_KEYS, Exercise
from tutor.methods.exercise import method_named as method_named
from tutor.problem.keys import Key
from tutor.problem.refusal import Refusal
from tutor.problem.source import Source, open_source
from tutor.questions.question import Question as Question
from tutor.questions.reading import QUESTION_KEYS, read_question
from tutor.questions.solution import Solved, solved
from tutor.render.spelling import plain
from tutor.working.numbers import MOST_PLACES, Notation
from tutor.working.view import View

from .shown import Shown

Problem: TypeAlias = str | Path | Mapping[str, Any] | Source | Exercise | Question
# Called now and then with how much is done, and how much there is in all.
Watch: TypeAlias = Callable[[float, float], None]


class Solution(Shown):
    """A solved problem. `answer`, `ties`, `notes` and `steps` are as in `--format json`."""

    def __init__(self, question: Question, worked: Solved) -> None:
        super().__init__(worked.document, self._as_dict)
        self.method: str = question.method
        self._worked = worked
        self.ties: list[str] = [plain(tie, worked.document.notation) for tie in worked.ties]
        self.notes: list[str] = [plain(note, Notation()) for note in self.document.reading]

    @cached_property
    def answer(self) -> dict[str, Any]:
        return self._worked.answer()

    @property
    def steps(self) -> list[dict[str, Any]]:
        from tutor.render.data import steps_data

        return steps_data(self.document.steps, self.document.notation)

    def _as_dict(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "answer": self.answer,
            "ties": self.ties,
            "notes": self.notes,
            "steps": self.steps,
        }

    def __repr__(self) -> str:
        return f"<Solution {self.method}: {self.answer}>"


def load(problem: Problem, settings: Sequence[str] = ()) -> Question:
    if isinstance(problem, Exercise | Question):
        return Question.of(problem) if isinstance(problem, Exercise) else problem
    if isinstance(problem, Source):
        return read_question(problem.with_settings(settings))
    if not isinstance(problem, str | Path | Mapping):
        raise Refusal("a problem is a path, a library name or a dict of keys.")
    settings = [settings] if isinstance(settings, str) else settings
    return read_question(open_source(problem, settings))


def solve(
    problem: Problem,
    *,
    settings: Sequence[str] = (),
    full: bool = False,
    exact: bool = False,
    decimals: int | None = None,
    carry: int | None = None,
    plots: bool | None = None,
    rows: int | None = None,
    watch: Watch | None = None,
) -> Solution:
    """Solve a problem: a path, a library name, or a dict of a problem file's keys.

    The options are those of `tutor solve`. Bad input raises `tutor.Refusal`.
    """
    for name, places in (("decimals", decimals), ("carry", carry)):
        if places is not None and places not in range(MOST_PLACES + 1):
            raise Refusal(f"`{name}` must be a whole number from 0 to {MOST_PLACES}.")
    view = View(full, plots, rows)
    question = load(problem, settings)
    return Solution(
        question, solved(question, view, decimals=decimals, exact=exact, carry=carry, watch=watch)
    )


def methods() -> list[str]:
    return list(registry.METHODS)


def library(topic: str = "") -> Shown:
    """The library's problems, or those of one topic or method."""
    from tutor.study.explaining.catalogue import catalogue

    return Shown(catalogue(topic))


def starter(method: str) -> str:
    """A short problem file, to put your own numbers in."""
    implied = registry.IMPLIED.get(registry.setting_alias(method), {})
    lines = registry.method(method_named(method)).starter.splitlines(keepends=True)
    kept = (line for line in lines if line.partition(":")[0] not in implied)
    return "".join([*kept, *(f"{key}: {value}\n" for key, value in implied.items())])


def schema() -> dict[str, Any]:
    """A JSON Schema of problem files, for editors."""
    common = _properties([*COMMON_KEYS, *QUESTION_KEYS])
    names = {name: [name, *listing.aliases] for name, listing in registry.METHODS.items()}
    common["method"] |= {"enum": [word for words in names.values() for word in words]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A problem for tutor",
        "type": "object",
        "required": ["method"],
        "properties": common,
        "allOf": [
            {
                "if": {"required": ["method"], "properties": {"method": {"enum": words}}},
                "then": {
                    "properties": dict.fromkeys(common, True)
                    | _properties(registry.method(name).keys),
                    "additionalProperties": False,
                },
            }
            for name, words in names.items()
        ],
    }


def _properties(keys: Iterable[Key[Any]]) -> dict[str, Any]:
    return {
        spelling: {"description": key.help, **key.kind.schema}
        for key in keys
        for spelling in (key.name, *key.aliases)
    }
