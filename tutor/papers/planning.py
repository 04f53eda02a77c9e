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
from tutor.working.prose import counted

from .generation import Level, fresh_seed, usual_marks
from .paper import (
    MARKS,
    MINUTES,
    MOST_MINUTES,
    MOST_QUESTIONS,
    USUAL_MINUTES,
    WRITTEN_MINUTES,
    Plan,
    Slot,
)
from .problems import Problem
from .records import entries, has, record
from .topics import CORE, course_methods, methods_of
from .written_bank import WrittenQuestion, drawn, own_questions, written_bank, written_on

TIME = Key("minutes", whole(least=1, most=MOST_MINUTES), "The time allowed.")
SEED = Key("seed", whole(), "The seed of the generated problems.")
LEVEL = Key("level", choice(*MARKS), "How hard a generated problem is.")
PROBLEMS = Key("problems", raw(), "It lists the paper's problems.", aliases=("questions",))
PROBLEM = Key("problem", text(), "It names a problem file, or a problem in the library.", ("file",))
GENERATE = Key("generate", text(), "The method to make a fresh problem for.", ("topic",))
WRITTEN = Key("written", text(), "A topic to set a written question on, or a question's id.")
WORTH = Key("marks", number(above=0, most=1_000), "What the problem is worth.")


def plan(
    file: Path | None = None,
    topics: Sequence[str] | None = None,
    seed: int | None = None,
    minutes: int | None = None,
    level: Level | None = None,
    written: int | None = None,
) -> Plan:
    """The choices override what a paper file says. A topic may be several, joined by commas.

    `written` is how many written questions to set. By default they take a third of the time.
    """
    words = [word.strip() for topic in topics or () for word in topic.split(",") if word.strip()]
    if file is not None:
        if words or written is not None:
            option = "--topics" if words else "--written"
            raise Refusal("a paper file lists its own problems.", f"Leave out `{option}`.")
        return read_plan(file, seed, minutes, level)
    seed = fresh_seed() if seed is None else seed
    level = level or "exam"
    named = [methods_of(word) for word in words]
    pool = list(dict.fromkeys(m for row in _by_turns(named) for m in row)) if named else []
    # Each topic that was named is worked, however short the time.
    least, each = len({methods[0] for methods in named}), MINUTES[level]
    if named and not minutes:
        least = min(len(pool), 5 * len(named))
        room = least * each // 2 + WRITTEN_MINUTES // 2
    else:
        minutes = minutes or max(USUAL_MINUTES, (written or 0) * WRITTEN_MINUTES)
        room = min(minutes // 3 + WRITTEN_MINUTES // 2, minutes - max(least, 1) * each)
    last = _written(words, seed, written, max(room, 0) // WRITTEN_MINUTES, level)
    # A minute or two too many is better than ten left unused.
    left = (minutes or 0) - len(last) * WRITTEN_MINUTES + 2 * bool(last)
    count = min(max(left // each, least, not last), MOST_QUESTIONS - len(last))
    methods = islice(cycle(pool or _mixture(Random(f"paper {seed}"), bool(last))), count)
    slots = [*(Slot(method, level, usual_marks(method, level)) for method in methods), *last]
    return Plan("Mock exam", minutes or sum(slot.minutes for slot in slots), seed, slots)


def _mixture(chance: Random, shared: bool) -> list[str]:
    """The course's methods: by weight, or if it has no preference, the core ones first."""
    weights = course_methods()
    if len(set(weights.values())) > 1:
        return sorted(weights, key=lambda method: chance.expovariate(weights[method]))
    core, rest = [m for m in CORE if m in weights], [m for m in weights if m not in CORE]
    core, rest = chance.sample(core, len(core)), chance.sample(rest, len(rest))
    # Where written questions share the time, the core alone would fill every paper.
    return [*core[:2], *rest[:1], *core[2:], *rest[1:]] if shared else [*core, *rest]


def _written(
    words: Sequence[str], seed: int, wanted: int | None, usual: int, level: Level
) -> list[Slot]:
    count = min(usual, MOST_QUESTIONS // 2) if wanted is None else wanted
    if not count:
        return []
    asked: list[str | None] = [name for word in words for name in (word, *methods_of(word))]
    found = {q.id: q for word in asked or [None] for q in written_on(word)}
    if (most := min(len(found), MOST_QUESTIONS)) < (wanted or 0):
        cause = f"this paper can have at most {counted(most, 'written question')}."
        raise Refusal(cause, "Give a smaller `--written`.")
    chosen = islice(drawn(list(found.values()), Random(f"written {seed}")), count)
    problems = (question.problem() for question in chosen)
    return [Slot(problem, level, problem.question.marks or 0) for problem in problems]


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
    seed = given.get(SEED, fresh_seed()) if seed is None else seed
    reader = _Reader(file, level, _level(given, "exam"), seed, listed)
    slots = [reader.slot(node) for node in listed]
    return Plan(
        given.get(TITLE, "Mock exam"),
        minutes or given.get(TIME) or sum(slot.minutes for slot in slots),
        seed,
        slots,
    )


def _level(given: Given, default: Level) -> Level:
    return next((level for level in MARKS if level == given.get(LEVEL)), default)


class _Reader:
    def __init__(
        self, file: Path, forced: Level | None, usual: Level, seed: int, listed: list[Node]
    ) -> None:
        self.file, self.forced, self.usual = file, forced, usual
        self.chance = Random(f"written {seed}")
        # A question that one entry names is not drawn for another.
        values = (value for node in listed if isinstance(node, Mapping) for _, value in node.pairs)
        self.taken = {value.text for value in values if isinstance(value, Scalar)}

    def slot(self, node: Node) -> Slot:
        """An entry is a name, a problem written out, or `problem`, `generate` or `written`."""
        if isinstance(node, Scalar):
            node = Mapping([(Scalar(PROBLEM.name, node.place), node)], node.place)
        own = []
        if isinstance(node, Mapping) and (has(node, "method") or has(node, "question")):
            own = [pair for pair in node.pairs if canonical(pair[0].text) != WORTH.name]
            node = node._replace(pairs=[pair for pair in node.pairs if pair not in own])
        given = record(node, (PROBLEM, GENERATE, WRITTEN, LEVEL, WORTH), self.file)
        level = self.forced or _level(given, self.usual)
        problem: Problem | str
        if own:
            problem = Problem.with_tables(Source(str(self.file), self.file.parent, own))
        elif sum(key in given for key in (PROBLEM, GENERATE, WRITTEN)) != 1:
            cause = "each entry has one of `problem`, `generate` and `written`."
            fix = "Write `problem: FILE`, `generate: METHOD` or `written: TOPIC`."
            raise Refusal(cause, fix, node.place)
        elif WRITTEN in given:
            problem = self._written(given).problem()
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

    def _written(self, given: Given) -> WrittenQuestion:
        word = given.need(WRITTEN).strip()
        known = {name: q for q in (*written_bank(), *own_questions()) for name in q.names}
        if word in known:
            return known[word]
        try:
            left = [q for q in written_on(word, given.place(WRITTEN)) if not self.taken & q.names]
        except Refusal:
            if not (near := did_you_mean(word, known)):
                raise
            raise given.refusal(WRITTEN, f"no question has the id {quoted(word)}.", near) from None
        if not left:
            cause = f"there are no more written questions on {quoted(word)}."
            raise given.refusal(WRITTEN, cause, "Remove this entry, or name another topic.")
        question = next(drawn(left, self.chance))
        self.taken.add(question.id)
        return question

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
