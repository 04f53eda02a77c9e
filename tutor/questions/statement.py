"""A question as it is set: its words, its data, its settings and its parts, with no working."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from tutor.methods.exercise import COMMON_KEYS, Exercise
from tutor.problem.keys import MATRIX, NEGATIVE, POSITIVE, QUERY, SIMILARITY, TABLE_KEYS
from tutor.problem.nodes import Node, Scalar, as_text
from tutor.problem.scalars import canonical
from tutor.working.blocks import Block, Table
from tutor.working.prose import Code, Text, listed, say
from tutor.working.trace import Step
from tutor.working.view import View
from tutor.working.worked_sheet import WorkedSheet

from .question import Part, Question, in_marks
from .typed_maths import with_maths

# The opening step of the working shows what these hold.
_SHOWN = (*TABLE_KEYS, MATRIX, SIMILARITY, POSITIVE, NEGATIVE, QUERY)
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# What a question may call a key, before or after its value.
_SPOKEN = {
    "k": ("clusters", "nearest"),
    "eps": ("ε", "epsilon"),
    "epsilon": ("ε",),
    "minpoints": ("minpts",),
    "iterations": ("iteration",),
    "epochs": ("epoch",),
    "rate": ("η",),
    "regularization": ("λ",),
    "fuzziness": ("m",),
    "cut": ("height",),
    "p": ("order",),
    "kmax": ("to",),
    "linkage": ("link",),
}
_NOT_SETTINGS = {
    *(canonical(name) for key in (*COMMON_KEYS, *_SHOWN) for name in (key.name, *key.aliases)),
    *("actual", "predicted"),
}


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
        blocks += _settings(shared, first, question.text)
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
    changed = say("The question is changed here to #.", _keys(changes), role="note")
    return [with_maths(question.text), *([changed] * bool(changes))]


def part_in_words(part: Part) -> Text:
    """Its own question, or else what it asks for; and its settings, where those are not said."""
    if part.exercise is None:
        return with_maths(part.text)
    wanted = listed(list(part.ask.values()))
    whole = say("#: work this problem through, and state the result.", part.exercise.method.title)
    words = with_maths(part.text) if part.text else say("Find #.", wanted) if part.ask else whole
    settings = _settings(part.settings, part.exercise, part.text)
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
    return [block.unmarked() if isinstance(block, Table) else block for block in blocks]


def _settings(pairs: Sequence[tuple[Scalar, Node]], exercise: Exercise, words: str) -> list[Text]:
    """A sentence for those that neither the `words` nor the data show, if there are any."""
    chosen = {canonical(key.text): (key, value) for key, value in pairs}
    shown = {canonical(name) for key in exercise.method.shown for name in (key.name, *key.aliases)}
    settings = [
        (key, value)
        for name, (key, value) in chosen.items()
        if name not in _NOT_SETTINGS | shown and as_text(value)
        if not _states(words, key.text, as_text(value))
    ]
    return [say("Use #.", _keys(settings))] * bool(settings)


def _is_given(step: Step) -> bool:
    """Whether a step only shows the data, or a start that nobody has to work out."""
    entries = [entry for inner in step.walk() for entry in inner.entries]
    if entries:
        return not any(entry.marks or entry.answer for entry in entries)
    return not step.key and not any(inner.line for inner in step.walk())


def _states(question: str, key: str, value: str) -> bool:
    """Whether the question gives this setting. A lone number counts only beside its name."""
    words, wanted, key = _words(question), _words(value), canonical(key)
    worded = any(
        word[-1].isalpha() and word not in ("true", "false", "yes", "no") for word in wanted
    )
    if len(wanted) == 1 and (not worded or key in _SPOKEN):
        pairs, names = set(pairwise(words)), (key, *_SPOKEN.get(key, ()))
        return any({(name, *wanted), (*wanted, name)} & pairs for name in names)
    return (
        set(wanted) <= set(words) if worded else f" {' '.join(wanted)} " in f" {' '.join(words)} "
    )


def _words(text: str) -> list[str]:
    """Its words and numbers, with two as 2."""
    found = re.findall(r"[-−]?\d*\.\d+|(?<!\w)[-−]\d+|[^\W_]+", text.casefold())
    spelt = (str(_NUMBERS.index(word)) if word in _NUMBERS else word for word in found)
    return [word.replace("−", "-") for word in spelt if word not in ("and", "is", "of", "at")]


def _keys(pairs: Sequence[tuple[Scalar, Node]]) -> Text:
    values = ((key.text, " ".join(as_text(value).split())) for key, value in pairs)
    return listed([Code(f"{key}: {value or 'none'}") for key, value in values], most=20)
