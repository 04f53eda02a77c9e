"""Planning a paper: from a few choices, or from a file that lists its problems and their marks."""

import os
from collections.abc import Sequence
from itertools import cycle, islice, zip_longest
from pathlib import Path
from random import Random

from tutor.methods import registry
from tutor.methods.conventions import Pair
from tutor.methods.exercise import method_named
from tutor.problem import library
from tutor.problem.course import current
from tutor.problem.document import load
from tutor.problem.given import Given
from tutor.problem.keys import TITLE, Key, choice, flag, number, raw, text, whole
from tutor.problem.limits import MOST_MINUTES, MOST_QUESTIONS
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal, did_you_mean, quoted
from tutor.problem.scalars import canonical
from tutor.problem.source import Source, open_source
from tutor.questions.points import as_sentence
from tutor.working.prose import counted

from .fixed_keys import fixed_keys
from .generation import Level, fresh_seed, usual_marks
from .paper import MARKS, MINUTES, USUAL_MINUTES, WRITTEN_MINUTES, Cover, Plan, Slot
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
VARY = Key("vary", flag(), "Whether each variant has other numbers in a set problem.")
SPACE = Key("space", raw(), "Lines for an answer: a number, or true.", ("answer_space",))
COURSE = Key("course", text(), "The course, for the heading.")
DATE = Key("date", text(), "The date, for the heading.")
DUE = Key("due", text(), "When the work is to be handed in.", ("deadline",))
INSTRUCTIONS = Key("instructions", raw(), "They replace the usual ones.", ("rubric",))
_ENTRY = (PROBLEM, GENERATE, WRITTEN, LEVEL, WORTH, VARY, SPACE)
LINES_PER_MARK, MOST_LINES = 2, 200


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
    pool = list(dict.fromkeys(method for turn in zip_longest(*named) for method in turn if method))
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
    methods = islice(cycle(pool or _methods_in_order(Random(f"paper {seed}"), bool(last))), count)
    slots = [*(Slot(method, level, usual_marks(method, level)) for method in methods), *last]
    minutes = minutes or sum(slot.minutes for slot in slots)
    return Plan("Mock exam", minutes, seed, slots, Cover(current().title))


def _methods_in_order(chance: Random, shared: bool) -> list[str]:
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


def read_plan(file: Path, seed: int | None, minutes: int | None, level: Level | None) -> Plan:
    root = load(file)
    if has(root, "method"):
        fix = f"A paper file lists problems, as in `problems: [{file.name}]`."
        raise Refusal(f"`{file}` is one problem, not a paper.", fix)
    given = record(
        root, (TITLE, COURSE, DATE, DUE, INSTRUCTIONS, TIME, SEED, LEVEL, SPACE, PROBLEMS), file
    )
    listed = entries(given, PROBLEMS)
    if len(listed) > MOST_QUESTIONS:
        cause = f"a paper has at most {MOST_QUESTIONS} problems."
        raise given.refusal(PROBLEMS, cause, "Split it in two.")
    seed = given.get(SEED, fresh_seed()) if seed is None else seed
    reader = _Reader(file, level, given, seed, listed)
    slots = [reader.slot(node) for node in listed]
    return Plan(
        given.get(TITLE, "Mock exam"),
        minutes or given.get(TIME) or sum(slot.minutes for slot in slots),
        seed,
        slots,
        Cover(
            given.get(COURSE, current().title),
            given.get(DATE, ""),
            given.get(DUE, ""),
            _instructions(given),
            timed=bool(minutes or TIME in given),
        ),
    )


def _instructions(given: Given) -> list[str]:
    node = given.get(INSTRUCTIONS)
    if node is None:
        return []
    return [node.text] if isinstance(node, Scalar) else list(map(as_sentence, items(node)))


def _lines(given: Given, marks: float) -> int:
    node = given.get(SPACE, Scalar("0"))
    if spelled(node)[:1].isalpha():
        return flag().read(node, SPACE.name) * min(round(LINES_PER_MARK * marks), MOST_LINES)
    return whole(least=0, most=MOST_LINES).read(node, SPACE.name)


def _level(given: Given, default: Level) -> Level:
    return next((level for level in MARKS if level == given.get(LEVEL)), default)


class _Reader:
    def __init__(
        self, file: Path, forced: Level | None, paper: Given, seed: int, listed: list[Node]
    ) -> None:
        self.file, self.forced, self.paper = file, forced, paper
        self.chance = Random(f"written {seed}")
        # A question that one entry names is not drawn for another.
        values = (value for node in listed if isinstance(node, Mapping) for _, value in node.pairs)
        self.taken = {value.text for value in values if isinstance(value, Scalar)}

    def slot(self, node: Node) -> Slot:
        """An entry is a name, a problem written out, or `problem`, `generate` or `written`."""
        if isinstance(node, Scalar):
            node = Mapping([(Scalar(PROBLEM.name, node.place), node)], node.place)
        pairs = node.pairs if isinstance(node, Mapping) else []
        is_fresh = has(node, GENERATE.name) or has(node, "topic")
        is_own = not is_fresh and (has(node, "method") or has(node, "question"))
        keys = (WORTH, VARY, SPACE) if is_own else _ENTRY
        names = {name for key in keys for name in key.spellings}
        own = [p for p in pairs if (is_own or is_fresh) and canonical(p[0].text) not in names]
        rest = Mapping([pair for pair in pairs if pair not in own], node.place) if own else node
        given = record(rest, _ENTRY, self.file)
        level = self.forced or _level(given, _level(self.paper, "exam"))
        slot = self._filled(node, given, own, level)
        return slot._replace(space=_lines(given if SPACE in given else self.paper, slot.marks))

    def _filled(self, node: Node, given: Given, own: list[Pair], level: Level) -> Slot:
        """`own` are the keys of the problem itself."""
        if own and GENERATE not in given:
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
            word = given.need(GENERATE)
            method = method_named(word, given.place(GENERATE))
            record(node, (*registry.method(method).keys, *_ENTRY), self.file)
            fixed_keys(word, own)
            marks = given.get(WORTH) or usual_marks(method, level)
            return Slot(word if registry.setting_alias(word) else method, level, marks, own)
        stated = any(key in problem.question.source.entries for key in ("marks", "parts"))
        stated = stated or not problem.question.exercise
        marks = given.get(WORTH) or (stated and problem.question.marks) or MARKS[level]
        try:
            problem = problem.worth(marks)
        except Refusal as refusal:
            raise given.refusal(WORTH, *refusal.faults[0][:2]) from None
        if not given.get(VARY):
            return Slot(problem, level, marks)
        from .varying import Varied

        return Slot(problem, level, marks, varied=Varied(problem, given.place(VARY)))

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
