"""Planning a paper: from a few choices, or from a file that lists its problems and their marks."""

import os
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random

from tutor.methods.exercise import method_named
from tutor.problem import library
from tutor.problem.document import load
from tutor.problem.given import Given
from tutor.problem.keys import TITLE, Key, choice, number, raw, text, whole
from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.refusal import Refusal, did_you_mean, quoted
from tutor.problem.scalars import canonical
from tutor.problem.source import Source, open_source

from .generation import Level, fresh_seed, usual_marks
from .paper import MARKS, MINUTES, MOST_MINUTES, MOST_QUESTIONS, USUAL_MINUTES, Plan, Slot
from .problems import Problem
from .records import entries, has, record
from .topics import CORE, core_first, methods_of

TIME = Key("minutes", whole(least=1, most=MOST_MINUTES), "The time allowed.")
SEED = Key("seed", whole(), "The seed of the generated problems.")
LEVEL = Key("level", choice(*MARKS), "How hard a generated problem is.")
PROBLEMS = Key("problems", raw(), "It lists the paper's problems.", aliases=("questions",))
PROBLEM = Key("problem", text(), "It names a problem file, or a problem in the library.", ("file",))
GENERATE = Key("generate", text(), "The method to make a fresh problem for.", ("topic",))
WORTH = Key("marks", number(above=0, most=1_000), "What the problem is worth.")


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
        if words:
            raise Refusal("a paper file lists its own problems.", "Leave out `--topics`.")
        return read_plan(file, seed, minutes, level)
    seed = fresh_seed() if seed is None else seed
    level = level or "exam"
    methods = _methods(words, Random(f"paper {seed}"), minutes, level)
    slots = [Slot(method, level, usual_marks(method, level)) for method in methods]
    usual = MINUTES[level] * len(slots) if words else USUAL_MINUTES
    return Plan("Mock exam", minutes or usual, seed, slots)


def _methods(words: Sequence[str], chance: Random, minutes: int | None, level: Level) -> list[str]:
    """Each topic that was named, then as many more questions as there is time for."""
    named = [methods_of(word) for word in words]
    if named:
        pool = list(dict.fromkeys(m for row in _by_turns(named) for m in row))
        room = minutes // MINUTES[level] if minutes else min(len(pool), 5 * len(named))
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


def read_plan(file: Path, seed: int | None, minutes: int | None, level: Level | None) -> Plan:
    root = load(file)
    if has(root, "method"):
        fix = f"A paper file lists problems, as in `problems: [{file.name}]`."
        raise Refusal(f"`{file}` is one problem, not a paper.", fix)
    given = record(root, (TITLE, TIME, SEED, LEVEL, PROBLEMS), file)
    listed = entries(given, PROBLEMS)
    if len(listed) > MOST_QUESTIONS:
        cause = f"a paper has at most {MOST_QUESTIONS} problems."
        raise given.refusal(PROBLEMS, cause, "Split it in two.")
    reader = _Reader(file, level, _level(given, "exam"))
    slots = [reader.slot(node) for node in listed]
    return Plan(
        given.get(TITLE, "Mock exam"),
        minutes or given.get(TIME) or sum(MINUTES[slot.level] for slot in slots),
        given.get(SEED, fresh_seed()) if seed is None else seed,
        slots,
    )


def _level(given: Given, default: Level) -> Level:
    return next((level for level in MARKS if level == given.get(LEVEL)), default)


class _Reader:
    def __init__(self, file: Path, forced: Level | None, usual: Level) -> None:
        self.file, self.forced, self.usual = file, forced, usual

    def slot(self, node: Node) -> Slot:
        """An entry is a name, `problem: NAME`, `generate: METHOD`, or a problem written out."""
        if isinstance(node, Scalar):
            node = Mapping([(Scalar(PROBLEM.name, node.place), node)], node.place)
        own = []
        if isinstance(node, Mapping) and (has(node, "method") or has(node, "question")):
            own = [pair for pair in node.pairs if canonical(pair[0].text) != WORTH.name]
            node = node._replace(pairs=[pair for pair in node.pairs if pair not in own])
        given = record(node, (PROBLEM, GENERATE, LEVEL, WORTH), self.file)
        level = self.forced or _level(given, self.usual)
        problem: Problem | str
        if own:
            problem = Problem.with_tables(Source(str(self.file), self.file.parent, own))
        elif (PROBLEM in given) == (GENERATE in given):
            cause = "each entry has either `problem` or `generate`."
            raise Refusal(cause, "Write `problem: FILE` or `generate: METHOD`.", node.place)
        elif PROBLEM in given:
            problem = Problem.with_tables(self._source(given))
        else:
            problem = method_named(given.need(GENERATE), given.place(GENERATE))
            return Slot(problem, level, given.get(WORTH) or usual_marks(problem, level))
        stated = any(key in problem.question.source.entries for key in ("marks", "parts"))
        stated = stated or not problem.question.exercise
        marks = given.get(WORTH) or (stated and problem.question.marks) or MARKS[level]
        try:
            return Slot(problem.worth(marks), level, marks)
        except Refusal as refusal:
            raise given.refusal(WORTH, *refusal.faults[0][:2]) from None

    def _source(self, given: Given) -> Source:
        """A file beside the paper, or else a problem in the library."""
        name = given.need(PROBLEM)
        known = {canonical(known): library.path(known) for known in library.names()}
        beside = (self.file.parent / spelling for spelling in (name, f"{name}.yaml"))
        path = next(filter(os.path.isfile, beside), None) or known.get(canonical(name))
        if path is None:
            cause = f"there is no file or library problem called {quoted(name)}."
            fix = did_you_mean(name, library.names()) or "Files are looked for beside the paper."
            raise given.refusal(PROBLEM, cause, fix)
        return open_source(path)
