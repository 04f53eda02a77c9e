"""A question's worked solution: each part's own working, and its own answer."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from tutor.methods.exercise import Worked
from tutor.problem import library
from tutor.problem.source import open_source
from tutor.render.spelling import plain
from tutor.working.blocks import Block, Column, Table
from tutor.working.prose import Text, listed, say
from tutor.working.trace import Document, Step, section
from tutor.working.view import View

from .example import example
from .question import Part, Question, in_marks
from .reading import read_question
from .settings import setting_in_words
from .statement import part_in_words, question_in_words
from .typed_maths import with_maths

MOST_COMPARED = 8


class Solved(NamedTuple):
    """`answer` is made on demand: as plain data, a large matrix costs more than its working.

    `whole` is the one run, of a problem that has no parts.
    """

    document: Document
    ties: list[Text]
    answer: Callable[[], dict[str, Any]]
    whole: Worked | None = None


def solved(question: Question, view: View | None = None, **options: Any) -> Solved:
    """The `options` are those of `Exercise.work`."""
    works = {
        part.letter: exercise.work(view, **options) for part, exercise in question.worked_parts
    }
    document = next((worked.document for worked in works.values()), Document(""))
    opening = [*question_in_words(question), *document.opening]
    # A note is about the problem as it was set.
    decided = any(exercise.decided for _, exercise in question.worked_parts)
    changed = question.source.changes or (decided and question.source.folder == library.folder())
    noted = question.note and not changed
    reading = list(dict.fromkeys(note for w in works.values() for note in w.document.reading))
    notes = [*[say("Note: #", question.note, role="note")] * bool(noted), *reading]
    document = document._replace(
        title=question.title, opening=opening, notes=notes, reading=reading
    )
    if whole := works.get(""):
        document = document._replace(closing=_closing(question.parts[0], whole))
        return Solved(document, whole.ties, lambda: whole.answer, whole)
    steps: list[Step] = []
    closing: list[Text] = []
    ties: list[Text] = []
    shown: list[tuple[Part, Step]] = []
    for part in question.parts:
        worked = works.get(part.letter)
        said = _closing(part, worked) if worked else list(model_points(part))
        if part.letter:
            steps += _steps(part, worked, said, shown, question.compared)
        if worked or not works:
            closing += [say("##", part.label, text)._replace(role=text.role) for text in said[:1]]
            closing += [text._replace(indent=text.indent + bool(part.letter)) for text in said[1:]]
        ties += [say("##", part.label, tie) for tie in worked.ties] if worked else []
        steps += [section(f"{part.label}Example", *each.opening) for each in examples(part)]
    if question.compared and (table := _comparison(question.parts, works)):
        steps.append(section("Comparison", table))

    def answer() -> dict[str, Any]:
        found = {
            p.letter: works[p.letter].answer
            if p.exercise
            else {"points": [x.text for x in p.points]}
            for p in question.parts
        }
        return found.get("", found)

    return Solved(document._replace(steps=steps, closing=closing), ties, answer)


def model_points(part: Part) -> Iterator[Text]:
    return (with_maths(point.text)._replace(role="bullet") for point in part.points)


def examples(part: Part) -> Iterator[Document]:
    """The worked example in its model answer, if it has one."""
    for name in (point.example for point in part.points if point.example):
        yield example(read_question(open_source(library.path(name))), name)


def _steps(
    part: Part,
    worked: Worked | None,
    said: list[Text],
    shown: list[tuple[Part, Step]],
    compared: bool,
) -> Iterator[Step]:
    """`shown` has the steps of the earlier parts, and gains this one's."""
    steps = list(worked.document.steps) if worked else []
    fresh = [rest for step in steps if (rest := _unseen(step, shown))]
    # The data is the question's, so it comes before the first part.
    while not shown and fresh and not (fresh[0].line or fresh[0].key or fresh[0].entries):
        yield fresh.pop(0)
    shown += [(part, step) for step in steps]
    worth = f" · {in_marks(part.marks)}" if part.marks and not compared else ""
    yield section(f"Part {part.label.strip()}{worth}", part_in_words(part))._replace(
        key=part.letter
    )
    yield from (step._replace(title=say("##", part.label, step.title)) for step in fresh)
    yield section(f"{part.label}Answer", *said)


def _unseen(step: Step, shown: Sequence[tuple[Part, Step]]) -> Step | None:
    """Where an earlier part has worked the same values, only what it did not show."""
    blocks = _blocks(step)
    for part, other in shown:
        if step.key != other.key or _values(step) != _values(other):
            continue
        pairs = zip(blocks, _blocks(other))
        same = sum(1 for _ in takewhile(lambda pair: repr(pair[0]) == repr(pair[1]), pairs))
        if same == len(blocks) and not step.line:
            return None
        if same:
            note = say("As in #.", part.label.strip(), role="note")
            return step._replace(blocks=[note, *blocks[same:]], steps=[])
    return step


def _blocks(step: Step) -> list[Block]:
    return [block for inner in step.walk() for block in inner.blocks]


def _values(step: Step) -> list[Any]:
    return [entry.plain() for inner in step.walk() for entry in inner.entries]


def _closing(part: Part, worked: Worked) -> list[Text]:
    """Only what is asked. Where that has no value, the method's own words say why."""
    found = [worked.sheet.filling(key) for key in part.ask]
    if not found or any(value is None for value in found):
        return list(worked.document.closing)
    from .values import in_words

    return [
        say("#: #.", name[0].upper() + name[1:], in_words(value, key=key))
        for (key, name), value in zip(part.ask.items(), found)
    ]


def _comparison(parts: Sequence[Part], works: dict[str, Worked]) -> Table | None:
    """A row for each part, and a column for each result that is one number or name."""
    from .values import briefly

    keys = list(parts[0].ask or works[parts[0].letter].sheet.answer_keys)
    cells = {key: [briefly(works[p.letter].sheet.filling(key)) for p in parts] for key in keys}
    cells = {key: column for key, column in cells.items() if None not in column}
    if not cells:
        return None
    columns = list(cells.values())[:MOST_COMPARED]
    rows = [
        [part.label.strip(), _setting(part), *results] for part, *results in zip(parts, *columns)
    ]
    names = ["", *list(cells)[:MOST_COMPARED]]
    return Table([Column(), *(Column(name.replace("_", " ")) for name in names)], rows, lead=2)


def _setting(part: Part) -> str:
    assert part.exercise
    return plain(listed([setting_in_words(x, part.exercise) for x in part.settings])).rstrip(".")
