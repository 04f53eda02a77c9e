"""A lesson as a document, with its examples worked by the solvers."""

import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, cast

from tutor.methods.exercise import Exercise
from tutor.methods.registry import METHODS, by_family
from tutor.papers.topics import course_topics
from tutor.problem import library
from tutor.problem.refusal import Refusal
from tutor.problem.source import open_source
from tutor.questions.question import Question
from tutor.questions.reading import read_question
from tutor.questions.solution import solved
from tutor.working.blocks import Block, Column, Lines, Table, lines
from tutor.working.entries import Reason
from tutor.working.figures import Picture
from tutor.working.formula import math
from tutor.working.numbers import Notation
from tutor.working.prose import Code, Text, listed, phrase, say
from tutor.working.sheet import Filed, Sheet
from tutor.working.trace import Document, Step, section
from tutor.working.view import View

from .glossary import Subject, terms
from .lesson import Lesson, Section, load, topics

# What a short example can show `with` its answer.
_KINDS: dict[str, Any] = {"picture": Picture, "table": Table, "formulas": Lines}


class Taught(NamedTuple):
    """`algorithm` has the lines that the steps of the worked example point at."""

    document: Document
    algorithm: Sequence[str] = ()


class _Rules(Sheet):
    def __init__(self) -> None:
        super().__init__()
        self.rules: dict[str, Reason] = {}

    def hand_back(self, filed: Filed) -> Any:
        if filed.entry.rule:
            self.rules["/".join(filed.place)] = filed.entry.rule
        return filed.entry.value


class _Deferred(Sequence[Block]):
    """A section's blocks, made when first read, so that page 1 waits for no later example."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._made = cache(lambda: list(blocks))

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._made())

    def __getitem__(self, index: Any) -> Any:
        return self._made()[index]


def example(subject: Subject, settings: Sequence[str] = ()) -> Exercise:
    """The library problem that shows the subject best: if it can be, one that is named after it."""
    for name in library.names():
        is_named = subject.term and f"-{subject.term.slug}-" in f"-{name}-"
        if is_named and METHODS[_exercise(name).name].topic == subject.lesson.topic:
            return _exercise(name, settings)
    shown = subject.section.examples if subject.section else []
    item = shown[-1] if shown else {"show": subject.lesson.example}
    return _exercise(item["show"], [*item.get("set", ()), *settings])


def _exercise(name: str, settings: Sequence[str] = ()) -> Exercise:
    # By its path, since a student's file of the same name would win over the library's.
    return first_worked(read_question(open_source(library.path(name), settings)))


def _as_written(name: str, settings: Sequence[str]) -> Exercise:
    """The words round a short example tell of its result, so only their own course may decide."""
    return _exercise(name, [*settings, *["conventions=none"] * (name not in library.own())])


def first_worked(question: Question) -> Exercise:
    """A lesson works a problem whole, whatever its parts ask for."""
    if question.exercise is None:
        raise Refusal("this question has nothing to be worked.", "Name a topic instead.")
    return question.exercise._replace(
        title=question.title, question=question.text, note=question.note, weights=None
    )


def suited(subject: Subject, exercise: Exercise) -> Subject:
    """The subject, narrowed to the section on the problem's method if there is one."""
    lesson, topic = subject.lesson, METHODS[exercise.name].topic
    if topic != lesson.topic and exercise.name not in lesson.takes:
        raise Refusal(
            f"the problem's method is `{exercise.name}`, which the `{lesson.topic}` lesson does "
            "not teach.",
            f"Ask for `tutor explain {topic}`, or leave the topic out.",
        )
    if subject.term:
        return subject
    return Subject(lesson, lesson.section_on(exercise.name))


def teach(subject: Subject, exercise: Exercise | None, view: View) -> Taught:
    """With no exercise, only the subject's section is shown. `view` is for the worked example."""
    plots = bool(view.plots)
    lesson, part, term = subject
    worked = list(_worked(exercise, view, named=bool(lesson.takes))) if exercise else []
    algorithm = exercise.algorithm if exercise else ()
    notation = Notation(exercise.method.decimals) if exercise else Notation()
    if part is None:
        before, after = ([_step(s, plots) for s in x] for x in (lesson.before, lesson.after))
        steps = [*before, *worked, *after, *_summing_up(lesson)]
        return Taught(Document(lesson.title, steps=steps, notation=notation), algorithm)
    body = [item for item in part.body if not worked or item not in part.examples]
    steps = [section(part.heading, *_blocks(body, plots)), *worked]
    steps += [section("Usual mistakes", *bullets(part.mistakes))] if part.mistakes else []
    title = term.name if term else exercise.method.title if exercise else lesson.title
    opening = [say(term.definition)] if term else []
    notes = [part_of(lesson)]
    return Taught(Document(title, opening, steps, notes=notes, notation=notation), algorithm)


def part_of(lesson: Lesson) -> Text:
    return say("This is part of a lesson, #: `tutor explain #`.", lesson.title, lesson.topic)


def numbered(algorithm: Sequence[str]) -> Lines:
    return Lines([(phrase(f"{n}."), say(line)) for n, line in enumerate(algorithm, 1)])


def _step(part: Section, plots: bool) -> Step:
    mistakes = [say("Usual mistakes:"), *bullets(part.mistakes)] if part.mistakes else []
    blocks = _Deferred(chain(_blocks(part.body, plots), mistakes))
    return section(part.heading)._replace(blocks=cast("list[Block]", blocks))


def _worked(exercise: Exercise, view: View, named: bool) -> Iterator[Step]:
    """A survey of several methods is `named`: it says whose algorithm this is."""
    document = solved(Question.of(exercise), view).document
    whose = [say("Here is one method in full: #.", exercise.method.title)] if named else []
    yield section("The algorithm", *whose, numbered(exercise.algorithm))
    first, *rest = document.steps
    opening = [say("#", document.title, role="heading"), *document.opening]
    if first.line or first.key:
        yield from (section("A worked example", *opening), first)
    else:
        yield first._replace(title=phrase("A worked example"), blocks=[*opening, *first.blocks])
    yield from rest
    yield section(document.verdict, *document.closing, *document.notes)


def _summing_up(lesson: Lesson) -> Iterator[Step]:
    yield section("Usual mistakes", *bullets(lesson.mistakes))
    lists = {"Strengths": lesson.strengths, "Weaknesses": lesson.weaknesses, "Uses": lesson.uses}
    lists = {name: items for name, items in lists.items() if items}
    yield section(
        "Strengths, weaknesses and uses",
        *(b for name, items in lists.items() for b in (say(name, role="heading"), *bullets(items))),
    )
    tries = [(phrase(Code(command)), say(words)) for command, words in lesson.next.items()]
    yield section("What to try next", *[Lines(tries)] * bool(tries))


def bullets(items: Iterable[str]) -> list[Text]:
    return [say(item, role="bullet") for item in items]


def _blocks(body: Sequence[Any], plots: bool) -> Iterator[Block]:
    for item in body:
        if isinstance(item, str):
            yield say(item)
        elif isinstance(item, list):
            yield from bullets(item)
        elif "formula" in item or "rule" in item:
            yield from _formulas(item)
        elif "table" in item:
            heads, *rows = item["table"]
            yield Table([Column(head) for head in heads], rows)
        elif "show" in item:
            yield from _short_example(item, plots)
        elif plots:
            yield _picture(item)


def formulas_of(item: Mapping[str, Any]) -> list[Reason]:
    """A `rule` is that of a solver's entry; a `formula` is one that no solver computes."""
    keys = _several(item, "rule")
    known = _rules(item["of"], item.get("set", ())) if keys else {}
    rules = [next(known[path] for path in known if f"/{path}".endswith(f"/{key}")) for key in keys]
    return [*rules, *map(math, _several(item, "formula"))]


def _formulas(item: Mapping[str, Any]) -> Iterator[Lines]:
    yield lines(*formulas_of(item))
    meanings = [
        (phrase("" if n else "where"), math(symbol), say(meaning))
        for n, (symbol, meaning) in enumerate(item.get("where", {}).items())
    ]
    if meanings:
        yield Lines(meanings)


def _several(item: Mapping[str, Any], key: str) -> list[str]:
    found = item.get(key, [])
    return [found] if isinstance(found, str) else found


def _rules(name: str, settings: Sequence[str]) -> dict[str, Reason]:
    """Of each entry in this library problem, by its path."""
    sheet = _Rules()
    _as_written(name, settings).run(sheet)
    return sheet.rules


def _short_example(item: Mapping[str, Any], plots: bool) -> Iterator[Block]:
    """The command that works it in full, and the answer, with one block of the working."""
    kind = item.get("with")
    drawn = plots and kind == "picture"
    document = _solution(item["show"], item, View(plots=drawn, working=bool(kind)))
    settings = [word for setting in item.get("set", ()) for word in ("--set", setting)]
    command = shlex.join(["tutor", "solve", item["show"], *settings])
    # A picture may need a whole screen, so its caption introduces it.
    if drawn:
        yield _captioned(document, item)
        yield say("From `#`:", command)
    else:
        yield say("#, from `#`:", say(item["as"]) if "as" in item else document.title, command)
    if kind and kind != "picture":
        yield _extract(document, kind, item)
    yield from (sentence._replace(indent=1) for sentence in document.closing)


def _picture(item: Mapping[str, Any]) -> Block:
    return _captioned(_solution(item["picture"], item, View(plots=True, working=True)), item)


def _captioned(document: Document, item: Mapping[str, Any]) -> Block:
    picture = cast("Picture", _extract(document, "picture", item))
    return picture._replace(caption=item.get("as", picture.caption))


def _solution(name: str, item: Mapping[str, Any], view: View) -> Document:
    return _as_written(name, item.get("set", ())).work(view).document


def _extract(document: Document, kind: str, item: Mapping[str, Any]) -> Block:
    """The block of this kind that has the item's `number`, from 1, or else the last."""
    blocks = [block for step in document.steps for inner in step.walk() for block in inner.blocks]
    of_kind = [block for block in blocks if isinstance(block, _KINDS[kind])]
    found: Block = of_kind[int(item.get("number", 0)) - 1]
    return found


def contents() -> Document:
    steps = [
        section(title, Lines([(phrase(topic), say(load(topic).summary)) for topic in own]))
        for title, own in by_family(filter(course_topics().get, topics())).items()
    ]
    hints = {
        "tutor explain kmeans --step": "take a lesson one step at a time",
        "tutor explain margin": "look up a term",
        "tutor explain knn vs svm": "ask in your own words",
        "tutor explain terms": "list the terms",
    }
    usage = Lines([(phrase(Code(command)), phrase(words)) for command, words in hints.items()])
    return Document("Lessons", steps=steps, notes=[usage])


def index() -> Document:
    """Every term, under the lesson that defines it."""
    names = {topic: terms(load(topic)) for topic in topics()}
    rows = [(phrase(topic), listed(found, most=len(found))) for topic, found in names.items()]
    usage = say("To look one up: `tutor explain soft margin`.")
    return Document("Terms", [Lines(rows)], notes=[usage])
