"""A question as it is set: its words, its data, its settings and its parts, with no working."""

from itertools import takewhile

from tutor.methods.exercise import Exercise
from tutor.problem.scalars import canonical
from tutor.working.blocks import Block, Table
from tutor.working.prose import Text, listed, say
from tutor.working.trace import Step
from tutor.working.view import View
from tutor.working.worked_sheet import WorkedSheet

from .question import Part, Question, in_marks
from .settings import in_english, unsaid
from .typed_maths import with_maths


def statement(question: Question, rows: int | None = None) -> list[Block]:
    """`rows` is how many of a long table to show."""
    blocks: list[Block] = [*question_in_words(question)]
    if first := question.exercise:
        if not question.text and question.parts[0].letter:
            blocks.append(say("#.", first.method.title))
        varied = {canonical(key.text) for part in question.parts for key, _ in part.settings}
        shared = [pair for pair in first.source.pairs if canonical(pair[0].text) not in varied]
        common, *others = (_given(exercise, rows) for _, exercise in question.worked_parts)
        blocks += [b for b in common if all(repr(b) in map(repr, other) for other in others)]
        blocks += unsaid(shared, first, question.text)
    shown = set(map(repr, blocks))
    for part in question.parts:
        if part.letter:
            marks = f" [{in_marks(part.marks)}]" if part.marks else ""
            blocks.append(say("###", part.label, part_in_words(part), marks))
            own = _given(part.exercise, rows) if part.exercise else []
            blocks += [block for block in own if repr(block) not in shown]
        elif not question.text:
            blocks.append(part_in_words(part))
    return blocks


def question_in_words(question: Question) -> list[Text]:
    if not question.text:
        return []
    source = question.source
    changes = source.pairs[len(source.pairs) - source.changes :]
    changes = [pair for pair in changes if canonical(pair[0].text) != "marks"]
    if not (changes and question.exercise):
        return [with_maths(question.text)]
    changed = in_english(changes, question.exercise)
    return [with_maths(question.text), say("The question is changed here. #", changed, role="note")]


def part_in_words(part: Part) -> Text:
    """Its own question, or else what it asks for; and its settings, where those are not said."""
    if part.exercise is None:
        return with_maths(part.text)
    wanted = listed(list(part.ask.values()))
    whole = say("#: work this problem through, and state the result.", part.exercise.method.title)
    words = with_maths(part.text) if part.text else say("Find #.", wanted) if part.ask else whole
    settings = unsaid(part.settings, part.exercise, part.text)
    is_named = not part.letter or any(canonical(key.text) == "method" for key, _ in part.settings)
    if is_named and not part.text:
        words = say("#. #", part.exercise.method.title, words) if part.ask else whole
        settings *= bool(part.letter)
    if settings and not (part.text or part.ask or is_named):
        return settings[0]
    return say("# #", words, settings[0]) if settings else words


def _given(exercise: Exercise, rows: int | None) -> list[Block]:
    """The data, and any start that nobody has to work out."""
    sheet = WorkedSheet(View(plots=False, rows=rows))
    exercise._replace(weights=None).run(sheet)
    steps = takewhile(_is_given, sheet.steps)
    blocks = [block for step in steps for inner in step.walk() for block in inner.blocks]
    return [
        b.unmarked() if isinstance(b, Table) else b.without_hints() if isinstance(b, Text) else b
        for b in blocks
    ]


def _is_given(step: Step) -> bool:
    """Whether a step only shows the data, or a start that nobody has to work out."""
    entries = [entry for inner in step.walk() for entry in inner.entries]
    if entries:
        return not any(entry.marks or entry.answer for entry in entries)
    return not step.key and not any(inner.line for inner in step.walk())
