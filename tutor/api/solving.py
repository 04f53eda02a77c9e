"""Finding, starting, reading and solving a problem."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from tutor.methods import registry
from tutor.methods.exercise import COMMON_KEYS, Exercise
from tutor.methods.exercise import method_named as method_named
from tutor.problem.frames import frame_in
from tutor.problem.keys import DATA, FEATURES, POSITIVE, Key
from tutor.problem.library import names as library_names
from tutor.problem.nodes import Scalar
from tutor.problem.refusal import Refusal
from tutor.problem.scalars import canonical
from tutor.problem.source import Source, open_source
from tutor.questions.keys import QUESTION_KEYS
from tutor.questions.question import Question as Question
from tutor.questions.reading import read_question
from tutor.questions.solution import Solved, solved
from tutor.render.spelling import plain
from tutor.working.entries import Axis, Clusters, plain_label
from tutor.working.numbers import MOST_PLACES, Notation
from tutor.working.view import View

from .options import as_list, check_whole
from .shown import Shown

Problem: TypeAlias = str | Path | Mapping[str, Any] | Source | Exercise | Question
# Called now and then with how much is done, and how much there is in all.
Watch: TypeAlias = Callable[[float, float], None]


class Solution(Shown):
    """A solved problem. `answer`, `ties`, `notes` and `steps` are as in `--format json`."""

    def __init__(self, question: Question, worked: Solved) -> None:
        super().__init__(worked.document, self._as_dict)
        self.method: str = question.method
        self._question, self._worked = question, worked
        self.ties: list[str] = [plain(tie, worked.document.notation) for tie in worked.ties]
        self.notes: list[str] = [plain(note, Notation()) for note in self.document.reading]

    @cached_property
    def answer(self) -> dict[str, Any]:
        """Where `X` was given, classes are the labels themselves, and not their text."""
        answer, frame = self._worked.answer(), frame_in(self._question.source.entries.get("data"))
        if not frame or not frame.classes:
            return answer
        names = Axis(frame.classes.texts)
        own = {plain_label(names, n): label for n, label in enumerate(frame.classes.labels or ())}
        for found in [answer] if self._worked.whole else answer.values():
            for key in () if "clusters" in found else {"predictions", "predicted"} & found.keys():
                found[key] = [own.get(label, label) for label in found[key]]
        return answer

    @property
    def labels(self) -> np.ndarray[Any, Any]:
        """Each row's cluster, from 0, with -1 for noise. For a classifier, its `predictions`."""
        if clusters := self._clusters:
            return clusters.value.copy()
        fix = "A classifier needs rows to classify: give `query`, or `test='training'`."
        return self._predicted(Refusal("this answer has no label for each row.", fix))

    @property
    def predictions(self) -> np.ndarray[Any, Any]:
        """The class, value or cluster of each query; or, with none, the class of each test row."""
        clusters = self._clusters
        found = self._predicted(Refusal("nothing was predicted.", "Give points as `query`."))
        return found - 1 if clusters else found

    @property
    def _clusters(self) -> Clusters | None:
        if not self._worked.whole:
            fix = "Solve one at a time, or read `answer`, which has each by its letter."
            raise Refusal("this question has several parts.", fix)
        sheet = self._worked.whole.sheet
        found = sheet.filling("clusters") if "clusters" in sheet.answer_keys else None
        return found if isinstance(found, Clusters) else None

    def _predicted(self, refusal: Refusal) -> np.ndarray[Any, Any]:
        if not (found := self.answer.get("predictions")):
            raise refusal
        # NumPy would make text of numbers that stand beside words.
        return np.array(found, None if len(set(map(type, found))) == 1 else object)

    def step(self, algorithm: Sequence[str] = (), quizzing: bool = False) -> None:
        super().step(algorithm or self._question.algorithm, quizzing)

    @property
    def steps(self) -> list[dict[str, Any]]:
        from tutor.render.data import steps_data

        return steps_data(self.document.steps, self.document.notation)

    def _as_dict(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "answer": self._worked.answer(),
            "ties": self.ties,
            "notes": self.notes,
            "steps": self.steps,
        }

    def __repr__(self) -> str:
        return f"<Solution {self.method}: {self.answer}>"


def load(
    problem: Problem, settings: Sequence[str] = (), keys: Mapping[str, Any] | None = None
) -> Question:
    """`keys` replace the problem's own. With them, a method's name is not taken for a file's."""
    if keys and isinstance(problem, str) and _is_method(problem, keys):
        problem = {"method": problem}
    if keys and isinstance(problem, Mapping):
        problem, keys = {**problem, **keys}, None
    if keys and isinstance(problem, Exercise | Question):
        problem = problem.source
    if isinstance(problem, Exercise | Question):
        return Question.of(problem) if isinstance(problem, Exercise) else problem
    if not isinstance(problem, str | Path | Mapping | Source):
        raise Refusal("a problem is a path, a library name or a dict of keys.")
    source = problem if isinstance(problem, Source) else open_source(problem)
    source = source.with_keys(keys or {}).with_settings(as_list(settings))
    if frame_in(source.entries.get("data")) and isinstance(source.entries.get("method"), Scalar):
        _check_takes_points(source.method.text)
    return read_question(source)


def _check_takes_points(method: str) -> None:
    if (name := registry.find(method)) and FEATURES not in registry.method(name).keys:
        raise Refusal(f"{method} takes no `X`.", f"`tutor.starter({method!r})` shows its keys.")


def _is_method(word: str, keys: Mapping[str, Any]) -> bool:
    """Beside data of its own, a word that names no problem is a mistyped method."""
    has_data = bool({"x", *DATA.spellings, *POSITIVE.spellings} & set(map(canonical, keys)))
    is_problem = word.endswith((".yaml", ".yml")) or word in library_names()
    if registry.find(word):
        # A library problem may have its method's name.
        return has_data or not is_problem
    return not is_problem and has_data


def solve(
    problem: Problem,
    *,
    settings: Sequence[str] = (),
    brief: bool = False,
    full: bool = False,
    exact: bool = False,
    decimals: int | None = None,
    carry: int | None = None,
    plots: bool | None = None,
    rows: int | None = None,
    watch: Watch | None = None,
    **keys: Any,
) -> Solution:
    """Solve a problem: a path, a library name, a dict of a problem file's keys, or a method.

    The options are those of `tutor solve`. Any other keyword is a key of the problem, such as `k`,
    or `X` and `y`. Bad input raises `tutor.Refusal`.
    """
    check_whole("decimals", decimals, 0, MOST_PLACES)
    check_whole("carry", carry, 0, MOST_PLACES)
    check_whole("rows", rows, 1)
    view, question = View(full, plots, rows), load(problem, settings, keys)
    worked = solved(question, view, decimals=decimals, exact=exact, carry=carry, watch=watch)
    solution = Solution(question, worked)
    if brief:
        solution.document = solution.document.brief()
    return solution


def methods() -> list[str]:
    return list(registry.METHODS)


def library(topic: str = "") -> Shown:
    """The library's problems, or those of one topic or method."""
    from tutor.study.explaining.catalogue import catalogue

    return Shown(catalogue(topic))


def starter(method: str | None = None) -> str:
    """A short problem file, to put your own numbers in. With no method, you paste a question."""
    if method is None:
        from .starting import from_paste

        return from_paste()[1]
    found, implied = registry.method(method_named(method)), registry.implied(method)
    text = found.alias_starters.get(registry.setting_alias(method), found.starter)
    lines = text.splitlines(keepends=True)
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
