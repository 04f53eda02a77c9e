"""What is written about a question's marking: its worksheet, its report and its mark scheme."""

from collections.abc import Iterator

from tutor.marking.answers.file import quoted
from tutor.marking.reports import report as one_part
from tutor.marking.reports.wording import entry_name, step_name
from tutor.marking.reports.worksheet import comment, entry_lines
from tutor.render.spelling import plain
from tutor.working.blocks import Block, Lines
from tutor.working.numbers import Notation
from tutor.working.prose import Text, counted, listed, phrase, say
from tutor.working.trace import Document, Step, section

from .marking import MADE, WORDS, Marked, Written
from .question import Part, Question, Row, in_marks
from .solution import model_points
from .statement import part_in_words
from .values import in_words

# A longer table is left to the working, which stands just above the mark scheme.
MOST_QUOTED = 12
_HOW = (
    "Fill in as much as you like; a blank is not wrong. Numbers may be written 6.71, 11/3 or "
    "sqrt(45), to three significant figures. To have it marked:"
)


def worksheet(question: Question, filled: bool = False) -> str:
    """An answer file to fill in, or the same with the model answers."""
    lines = comment(f"{'Model answers' if filled else 'Worksheet'}: {question.title}", 0)
    if not filled:
        lines += ["#", *comment(_HOW, 0), "#   tutor check PROBLEM THIS-FILE"]
    for part in question.parts:
        depth = int(bool(part.letter))
        if part.letter:
            words = f"{part.label}{plain(part_in_words(part), Notation())}"
            lines += ["", *comment(words, 0), f"{part.letter}:"]
        if part.exercise:
            lines += entry_lines(part.exercise, filled, depth)[depth:]
        else:
            lines += [""] * (not depth) + [
                f"{'  ' * depth}{x}" for x in _written_lines(part, filled)
            ]
    return "\n".join(lines) + "\n"


def _written_lines(part: Part, filled: bool) -> Iterator[str]:
    yield f"{WORDS}: |"
    if filled:
        yield from (f"  {' '.join(point.text.split())}" for point in part.points)
        yield f"{MADE}: {quoted(' '.join(str(n + 1) for n in range(len(part.points))))}"


def report(marked: Marked) -> Document:
    question, (first, *_) = marked.question, marked.parts
    if not question.parts[0].letter and not isinstance(first, Written):
        return one_part.report(first)._replace(title=question.title)
    steps: list[Step] = []
    notes: list[Block] = []
    for part, marking in zip(question.parts, marked.parts):
        title = f"{'Part ' * bool(part.letter)}{part.label or 'Your answer '}· "
        title += f"{marking.score:g} out of {marking.out_of:g}"
        if isinstance(marking, Written):
            steps.append(section(title, *_written_report(marking)))
            continue
        own = one_part.report(marking)
        inner = own.steps if marking.marks else []
        steps.append(section(title, *[say("Not attempted.")] * (not inner)).holding(inner))
        notes += [note for note in own.notes if note not in notes]
    if marked.strays:
        steps.append(section("Could not be read", *one_part.unread_lines(marked.strays)))
    closing = [one_part.score_line(marked.score, marked.out_of)]
    if waiting := sum(p.out_of for p in marked.parts if isinstance(p, Written) and p.to_read):
        closing.append(
            say("A written answer, for up to #, is still to be read.", in_marks(waiting))
        )
    return Document(question.title, (), steps, closing, notes, verdict="Score")


def _written_report(written: Written) -> Iterator[Text]:
    if not written.words and written.made is None:
        yield say("Not attempted.")
    elif written.made is None:
        yield say("tutor cannot mark words. Compare the answer with these points.")
        yield from model_points(written.part)
    else:
        yield say("By your own marking:")
        for n, point in enumerate(model_points(written.part)):
            yield point._replace(role="right" if n in written.made else "wrong")


def mark_scheme(question: Question) -> Iterator[Block]:
    """For a question that has its marks."""
    for part in question.parts:
        if part.letter:
            yield say("#· #", part.label, in_marks(part.marks or 0), role="heading")
        lines = [(phrase(in_marks(row.marks)), _expected(row)) for row in part.scheme]
        said = (text._replace(role="plain") for text in model_points(part))
        lines += [(phrase(in_marks(p.marks)), text) for p, text in zip(part.points, said)]
        yield Lines(lines)
        if sum(point.marks for point in part.points) > (part.marks or 0):
            yield say("Any of these, up to #.", in_marks(part.marks or 0))


def _expected(row: Row) -> Text:
    """Iteration 1, centroids: M1 = (2, 10), M2 = (6, 6). Of several entries, the last values."""
    steps = list(dict.fromkeys(step_name(task.filed) for task in row.tasks if task.filed.step))
    names = list(dict.fromkeys(entry_name(task.filed) for task in row.tasks))
    where = f"{steps[0]} to {steps[-1]}" if steps[2:] else " and ".join(steps)
    where = where or "Answer" * (not row.tasks[0].filed.path)
    words = say("#, #", where, listed(names)) if where else listed(names)
    small = [task for task in row.tasks if len(task.cells) <= MOST_QUOTED]
    if not small:
        count = counted(sum(len(task.cells) for task in row.tasks), "value")
        return say("#: #, as in the working.", words, count)
    last, values = entry_name(small[-1].filed), in_words(small[-1].filed.entry, small[-1].cells)
    if row.tasks[1:]:
        return say("#. Check the #: #.", words, f"last {last}" if steps[1:] else last, values)
    return say("#: #.", words, values)
