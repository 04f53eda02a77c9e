"""Asking for a question's answers at the terminal. `check`, `practice` and `exam` all use this."""

from collections.abc import Callable, Sequence
from functools import partial

from tutor.marking.answers.file import Answers
from tutor.questions.marking import QuestionMarker, answers_to, keep
from tutor.questions.question import Part, in_marks
from tutor.questions.statement import part_in_words, statement
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import document_lines, heading_lines
from tutor.working.blocks import Block, Lines
from tutor.working.prose import Text, phrase, say
from tutor.working.sheet import MOST_MARKED
from tutor.working.trace import Document

from . import posing
from .prompt import offering
from .reminder import Reminder
from .working import Manner, Working
from .writing import ask_for_points, ask_for_words


class Ended(Exception):
    """The student has typed `end`, to have the problem marked as it stands."""


class Dialogue:
    """Fills in `answers`, part by part. Ctrl-C and `quit` pass to the caller.

    `on_answer` is called after each answer, to save it. It may raise, to end the dialogue.
    """

    def __init__(
        self,
        marker: QuestionMarker,
        answers: Answers,
        terminal: Terminal,
        manner: Manner,
        on_answer: Callable[[Answers], None],
    ) -> None:
        self.marker, self.answers, self.terminal = marker, answers, terminal
        self.manner, self.on_answer = manner, on_answer
        self._asked: list[Working] = []
        self._reminder = Reminder(terminal)
        self._keys: Sequence[Block] = ()

    @property
    def hinted(self) -> int:
        return sum(working.hinted for working in self._asked)

    @property
    def is_gone_through(self) -> bool:
        """Whether the last thing that it asks for has an answer."""
        last = self.marker.question.parts[-1]
        if last.exercise is None:
            return bool(self.marker.written(last, self.answers).words)
        working = self._working(last)
        return any(any(prompt.typed(working.followed)) for prompt in working.prompts[-1:])

    def set_problem(self, leaving: Text, title: str = "") -> None:
        """Show the question, the data, any earlier answers, what can be typed and how to leave."""
        question, leaving = self.marker.question, leaving._replace(role="note")
        self._reminder.whole = statement(question, MOST_MARKED)
        self._keys = [_keys(self.manner)] * bool(question.exercise) + [leaving]
        if question.exercise:
            words = "Enter skips, `<` goes back, #and `help` lists the rest. #"
            hint = say("`?` gives a hint, " * self.manner.hints)
            leaving = say(words, hint, leaving, role="note")
        document = Document(title or question.title, [*self._so_far(), leaving])
        self._reminder.write(document_lines(document, self.terminal.screen()))

    def _so_far(self) -> list[Block]:
        blocks = list(self._reminder.whole)
        for part, _ in self.marker.question.worked_parts:
            working = self._working(part)
            blocks += posing.recap(working.prompts, working.followed, part.label)
        return blocks

    def _aside(self, blocks: Sequence[Block]) -> None:
        self._reminder.write([[]])
        self._reminder.say(*blocks)

    def run(self, revisit: bool = False) -> None:
        """With `revisit`, start from the top: Enter then keeps an earlier answer."""
        with offering(
            show=lambda: self._aside(self._so_far()), help=lambda: self._aside(self._keys)
        ):
            self._ask_parts(revisit)

    def _ask_parts(self, revisit: bool) -> None:
        for part in self.marker.question.parts:
            if part.letter:
                title = phrase(f"Part {part.label}· {in_marks(part.marks or 0)}")
                self._reminder.write(heading_lines(title, self.terminal.screen()))
                self._reminder.say(part_in_words(part))
            if part.exercise:
                self._asked.append(self._working(part))
                self._asked[-1].run(revisit)
            else:
                written, save = self.marker.written(part, self.answers), partial(self._save, part)
                if written.made is None:
                    ask_for_words(written, answers_to(part, self.answers), self.manner, save)
        if self.manner.verdicts:
            self.tick_points()

    def tick_points(self) -> None:
        """Show each written part's model answer, and ask which of its points were made."""
        for part in (part for part in self.marker.question.parts if part.points):
            written = self.marker.written(part, self.answers)
            if written.to_read:
                own = answers_to(part, self.answers)
                ask_for_points(written, part.text or self.marker.question.text, own, self.terminal)
                self._save(part, own)

    def _working(self, part: Part) -> Working:
        marker, own = self.marker.marker(part, self.answers), answers_to(part, self.answers)
        asked = [part_in_words(part)] if part.letter else []
        return Working(marker, own, self._reminder, self.manner, partial(self._save, part), asked)

    def _save(self, part: Part, own: Answers) -> None:
        keep(part, own, self.answers)
        self.on_answer(self.answers)


def _keys(manner: Manner) -> Lines:
    keys = {
        "Enter": "Skip this one",
        ">": "Skip the rest of the table",
        ">>": "Go to the final answer",
        "<": "Go back, to correct a typo",
        "1 2 3": "Give a row, or all that is left of a column",
        "1 2; 3 4": "Give all the rows that are left",
        "same": "Repeat your answer from the step before",
        "show": "See the question, and your answers so far",
    }
    keys |= {"?": "Get a hint. The last hint is the value"} if manner.hints else {}
    return Lines([(phrase(key), phrase(words)) for key, words in keys.items()])
