"""Asking for a problem's working at the terminal. `check`, `practice` and `exam` all use this."""

from collections.abc import Callable, Mapping

from rich.cells import cell_len
from rich.control import Control

from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.file import Answers
from tutor.marking.answers.lookup import Misfit
from tutor.marking.engine.marker import Marker
from tutor.marking.engine.marks import Mark
from tutor.marking.reports.feedback import explained, spots
from tutor.marking.reports.questions import Question, numbers_in, questions
from tutor.marking.reports.wording import step_name
from tutor.problem.nodes import as_text
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import blocks_lines, heading_lines
from tutor.render.terminal.screen import THEME
from tutor.working.blocks import Block
from tutor.working.entries import Number, Numbers
from tutor.working.prose import Text, phrase, say
from tutor.working.sheet import MOST_MARKED
from tutor.working.trace import Document

from . import posing
from .prompt import QUIT, Quit, means_answer, read_line


class Dialogue:
    """Fills in `answers`, from where they leave off. Ctrl-C and `quit` pass to the caller.

    hints      Whether `?` helps.
    verdicts   Whether each answer is marked at once. Without them, `<` goes back.
    status     A line to show at each step, such as the time left.
    commands   Words of the caller's own, and what each one raises.
    on_line    Called as each line comes in. It may raise, when time is up.
    on_answer  Called after each answer, to save it. It may raise, to end the dialogue.
    """

    def __init__(
        self,
        marker: Marker,
        answers: Answers,
        terminal: Terminal,
        *,
        hints: bool = True,
        verdicts: bool = True,
        status: Callable[[], str] | None = None,
        commands: Mapping[str, type[Exception]] = {},
        on_line: Callable[[], None] | None = None,
        on_answer: Callable[[Answers], None] | None = None,
    ) -> None:
        self.marker, self.answers, self.terminal = marker, answers, terminal
        self.hints, self.verdicts, self.status, self.on_answer = hints, verdicts, status, on_answer
        self.commands: dict[str, type[Exception]] = {**dict.fromkeys(QUIT, Quit), **commands}
        self.on_line = on_line
        self.hinted = 0
        self._last: Question | None = None
        self._step = ""
        self._follow()

    def _follow(self) -> None:
        self.path = self.marker.follow(self.answers)
        self.questions = questions(self.path, self.marker.few)

    def set_problem(self, leaving: Text, title: str = "") -> None:
        """Show the question, the data, any earlier answers, what can be typed and how to leave."""
        exercise = self.marker.exercise
        keys = ["Enter skips", "`>` skips the rest of a table", "`>>` goes to the final answer"]
        keys += ["`?` gives a hint"] * self.hints + ["`<` goes back"] * (not self.verdicts)
        recap = posing.recap(self.questions, self.path)
        help = say("#. #", say("; ".join(keys)), leaving, role="note")
        self.terminal.show(
            Document(title or exercise.title, [*exercise.statement(MOST_MARKED), *recap, help])
        )

    def run(self, revisit: bool = False) -> Answers:
        """With `revisit`, start from the top: Enter then keeps an earlier answer."""
        done = [n for n, question in enumerate(self.questions) if self._is_done(question)]
        # A final answer may have been given first, with the working still to come.
        working = [n for n in done if self.questions[n].filed.path]
        at = 0 if revisit or not working else working[-1] + 1
        while at < len(self.questions):
            if self.verdicts and self._is_done(self.questions[at]):
                at += 1
                continue
            if self._is_withheld(at):
                at = self._pass_over(at)
                continue
            self._introduce(self.questions[at])
            at = self._ask(at)
        print()
        return self.answers

    def _is_done(self, question: Question) -> bool:
        return any(question.typed(self.path)) or self.answers.was_shown(question.path)

    def _is_withheld(self, at: int) -> bool:
        """Whether its rows would name the outcome of a decision that can still be changed."""
        axes = axes_of(self.questions[at].filed.entry)
        if self.verdicts or not any(axis.secret for axis in axes):
            return False
        return not all(posing.is_own(q.filed, self.path) for q in self.questions[:at])

    def _pass_over(self, at: int) -> int:
        question = self.questions[at]
        words = "Not asked, since it rests on an earlier choice of points: #."
        self._say(say(words, question.filed.entry.ask, role="note"))
        return self._next_entry(at)

    def _next_entry(self, at: int) -> int:
        """The first question past the table that this one is a row of."""
        place, count = self.questions[at].filed.place, len(self.questions)
        return next((n for n in range(at, count) if self.questions[n].filed.place != place), count)

    def _introduce(self, question: Question) -> None:
        last, self._last = self._last, question
        if last and last.filed.place == question.filed.place:
            return
        # In an exam they would show what was skipped, which can still be gone back to.
        exercise = self.marker.exercise
        tables = (
            posing.tables_to_decide_from(question, exercise, self.path) if self.verdicts else []
        )
        if last:
            print()
        if last and not tables:
            self._recall(last, question)
        step = step_name(question.filed)
        if not last or (step and step != self._step):
            self._step = step
            title = " · ".join(filter(None, [step or "Working", self.status and self.status()]))
            self.terminal.write(heading_lines(phrase(title), self.terminal.screen()))
        if not last and any(any(q.typed(self.path)) for q in self._table(question)):
            self.terminal.say(*posing.table_so_far(question.task, self.path))
        self.terminal.say(*tables)
        self._say(posing.introduction(question))

    def _table(self, question: Question) -> list[Question]:
        return [other for other in self.questions if other.filed.place == question.filed.place]

    def _recall(self, last: Question, question: Question) -> None:
        """The table just done, if the next decision rests on it and it is not all in view."""
        rows = self._table(last)
        if rows and question.filed.step == last.filed.step and posing.is_sampled(rows[0].task):
            self.terminal.say(say("The whole table, with the rest filled in for you:"))
            self.terminal.say(*posing.table_so_far(rows[0].task, self.path))

    def _ask(self, at: int) -> int:
        """Put a question until it is answered or passed over, and say which comes next."""
        question, hints = self.questions[at], None
        was = " ".join(filter(None, question.typed(self.path)))
        prompt = f"  {posing.label(question)}{f' [{was}]' * bool(was)} > "
        prompt = self.terminal.screen().span(prompt)[0]
        while True:
            text = read_line(prompt)
            if self.on_line:
                self.on_line()
            if text.lower() in self.commands and not _is_answer(text, question):
                print()
                raise self.commands[text.lower()]
            if (target := self._move(text, at)) is not None:
                return target
            if text == "?" and self.hints:
                hints = posing.hints(question) if hints is None else hints
                if self._hint(question, hints):
                    return at + 1
            elif text in ("?", "<"):
                words = "There are no hints here." if text == "?" else "That is already marked."
                self._say(say(words, role="note"), indent=2)
            elif count := self._take(text, at, prompt):
                return at + count

    def _move(self, text: str, at: int) -> int | None:
        later = range(at + 1, len(self.questions))
        if text == ">":
            return self._next_entry(at)
        if text == ">>":
            return next(
                (n for n in later if self._is_final(self.questions[n])), len(self.questions)
            )
        if text == "<" and not self.verdicts:
            return next((n for n in reversed(range(at)) if not self._is_withheld(n)), 0)
        return None if text else at + 1

    def _is_final(self, question: Question) -> bool:
        """Whether it is part of the answer itself, and not of a series that leads there."""
        return (
            bool(question.filed.answer_path)
            and not question.filed.open_ended
            and (
                len(question.filed.answer_path) == 2
                or question.filed.entry.marks > 1
                or question is self.questions[-1]
            )
        )

    def _hint(self, question: Question, hints: list[list[Block]]) -> bool:
        """Show the next one, and say whether it was the value."""
        self.hinted += 1
        if len(hints) == 1:
            # Saved before it is shown, so that stopping and resuming does not get it asked again.
            self.answers.note_shown(question.path)
            if self.on_answer:
                self.on_answer(self.answers)
        self._say(*hints.pop(0), indent=2)
        if len(hints) == 1:
            words = "Another `?` shows the value, which then earns no marks."
            self._say(say(words, role="note"), indent=2)
        return not hints

    def _take(self, text: str, at: int, prompt: str) -> int:
        """File what was typed, and give the number of questions that it answers."""
        trial = self.answers.copy()
        try:
            pairs = self._spread(text, at)
            for question, part in pairs:
                question.file(part, trial)
        except Misfit as misfit:
            self._say(say("# Try again; it costs nothing.", str(misfit), role="note"), indent=2)
            return 0
        self.answers.root = trial.root
        if self.on_answer:
            self.on_answer(self.answers)
        self._follow()
        if self.verdicts:
            self._judge([question for question, _ in pairs], cell_len(prompt + text))
        return len(pairs)

    def _spread(self, text: str, at: int) -> list[tuple[Question, str]]:
        """A column of numbers may be typed on one line."""
        first = self.questions[at]
        rows = self.questions[at : self._next_entry(at)]
        if isinstance(first.filed.entry, Numbers) and all(len(q.cells) == 1 for q in rows):
            values = [as_text(value) for value in numbers_in(text)]
            if (
                1 < len(values) <= len(rows)
                and all(map(posing.is_number, values))
                and not posing.is_number(text)
            ):
                return list(zip(rows, values))
        return [(first, text)]

    def _judge(self, asked: list[Question], width: int) -> None:
        place, cells = asked[0].filed.place, {cell for question in asked for cell in question.cells}
        marks = [
            mark
            for mark in self.marker.mark(self.answers).marks
            if mark.seen
            and mark.seen.filed.place == place
            and mark.seen.held.claim.position in cells
        ]
        if all(mark.verdict == "right" and mark.earns for mark in marks):
            self._tick(width)
            for remark in {mark.remark for mark in marks} - {""}:
                self._say(say("#", remark, role="note"), indent=2)
        else:
            self._say(*_feedback(marks, place in self.path.forced), indent=2)

    def _tick(self, width: int) -> None:
        screen = self.terminal.screen()
        tick = screen.span("✓", THEME["right"])
        # On the line that was typed, so that the rows stay together as a table.
        if self.terminal.console.is_terminal and width + 6 < screen.width:
            self.terminal.console.control(Control.move_to_column(width + 2, -1))
            self.terminal.write([[tick]])
        else:
            self.terminal.write([[("    ", ""), tick]])

    def _say(self, *blocks: Block, indent: int = 0) -> None:
        """Without the blank line after it."""
        rows = list(blocks_lines(blocks, self.terminal.screen().narrowed(indent)))
        self.terminal.write([(" " * indent, ""), *row] for row in rows if row)


def _is_answer(word: str, question: Question) -> bool:
    try:
        question.file(word, Answers())
    except Misfit:
        return False
    return means_answer(word)


def _feedback(marks: list[Mark], followed: bool) -> list[Text]:
    wrong = [spot for spot in spots(marks) if spot.wrong]
    if not wrong:
        remark = next((mark.remark for mark in marks if mark.remark), "")
        words = remark or "That follows from your own figures, so it scores."
        return [say("#", words, role="carried" if all(m.earns for m in marks) else "note")]
    told: list[Text] = []
    for n, spot in enumerate(wrong):
        is_new = n == 0 or spot.wrong[0].mistake is not wrong[n - 1].wrong[0].mistake
        first, *rest = explained(spot, sentence=is_new)
        name = f"{spot.name}: " if spot.name and len(marks) > len(spot.marks) else ""
        told += [say("##", name, first, role="wrong"), *(text._replace(indent=0) for text in rest)]
    seen = marks[0].seen
    if followed and seen and not isinstance(seen.filed.entry, Numbers | Number):
        told.append(say("Go on from your own answer: what follows from it scores.", role="note"))
    return told
