"""Asking for the working of one problem, or of one part of a question."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rich.cells import cell_len
from rich.control import Control

from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.file import Answers
from tutor.marking.answers.lookup import Misfit
from tutor.marking.engine.marker import Marker
from tutor.marking.engine.marks import Mark
from tutor.marking.reports.feedback import explained, spots
from tutor.marking.reports.prompts import Prompt, numbers_in, prompts
from tutor.marking.reports.wording import step_name
from tutor.problem.nodes import as_text
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import blocks_lines, heading_lines
from tutor.render.terminal.screen import THEME
from tutor.working.blocks import Block
from tutor.working.entries import Number, Numbers
from tutor.working.prose import Text, phrase, say

from . import posing
from .prompt import QUIT, Quit, means_answer, read_line


class Manner(NamedTuple):
    """How the asking is done.

    hints      Whether `?` helps.
    verdicts   Whether each answer is marked at once. Without them, `<` goes back.
    status     A line to show at each step, such as the time left.
    commands   Words of the caller's own, and what each one raises.
    on_line    Called as each line comes in. It may raise, when time is up.
    """

    hints: bool = True
    verdicts: bool = True
    status: Callable[[], str] | None = None
    commands: Mapping[str, type[Exception]] = {}
    on_line: Callable[[], None] | None = None


class Working:
    """Fills in `answers`, from where they leave off. `on_answer` is called after each one."""

    def __init__(
        self,
        marker: Marker,
        answers: Answers,
        terminal: Terminal,
        manner: Manner,
        on_answer: Callable[[Answers], None],
    ) -> None:
        self.marker, self.answers, self.terminal, self.on_answer = (
            marker,
            answers,
            terminal,
            on_answer,
        )
        self.hints, self.verdicts, self.status, commands, self.on_line = manner
        self.commands: dict[str, type[Exception]] = {**dict.fromkeys(QUIT, Quit), **commands}
        self.hinted = 0
        self._last: Prompt | None = None
        self._step = ""
        self._follow()

    def _follow(self) -> None:
        self.path = self.marker.follow(self.answers)
        self.prompts = prompts(self.path, self.marker.few)

    def run(self, revisit: bool = False) -> Answers:
        """With `revisit`, start from the top: Enter then keeps an earlier answer."""
        done = [n for n, prompt in enumerate(self.prompts) if self._is_done(prompt)]
        # A final answer may have been given first, with the working still to come.
        working = [n for n in done if self.prompts[n].filed.path]
        at = 0 if revisit or not working else working[-1] + 1
        while at < len(self.prompts):
            if self.verdicts and self._is_done(self.prompts[at]):
                at += 1
                continue
            if self._is_withheld(at):
                at = self._pass_over(at)
                continue
            self._introduce(self.prompts[at])
            at = self._ask(at)
        print()
        return self.answers

    def _is_done(self, prompt: Prompt) -> bool:
        return any(prompt.typed(self.path)) or self.answers.was_shown(prompt.path)

    def _is_withheld(self, at: int) -> bool:
        """Whether its rows would name the outcome of a decision that can still be changed."""
        axes = axes_of(self.prompts[at].filed.entry)
        if self.verdicts or not any(axis.secret for axis in axes):
            return False
        return not all(posing.is_own(q.filed, self.path) for q in self.prompts[:at])

    def _pass_over(self, at: int) -> int:
        prompt = self.prompts[at]
        words = "Not asked, since it rests on an earlier choice of points: #."
        self._say(say(words, prompt.filed.entry.ask, role="note"))
        return self._next_entry(at)

    def _next_entry(self, at: int) -> int:
        """The first prompt past the table that this one is a row of."""
        place, count = self.prompts[at].filed.place, len(self.prompts)
        return next((n for n in range(at, count) if self.prompts[n].filed.place != place), count)

    def _introduce(self, prompt: Prompt) -> None:
        last, self._last = self._last, prompt
        if last and last.filed.place == prompt.filed.place:
            return
        # In an exam they would show what was skipped, which can still be gone back to.
        exercise = self.marker.exercise
        tables = posing.tables_to_decide_from(prompt, exercise, self.path) if self.verdicts else []
        if last:
            print()
        if last and not tables:
            self._recall(last, prompt)
        step = step_name(prompt.filed)
        if not last or (step and step != self._step):
            self._step = step
            title = " · ".join(filter(None, [step or "Working", self.status and self.status()]))
            self.terminal.write(heading_lines(phrase(title), self.terminal.screen()))
        if not last and any(any(q.typed(self.path)) for q in self._table(prompt)):
            self.terminal.say(*posing.table_so_far(prompt.task, self.path))
        self.terminal.say(*tables)
        self._say(posing.introduction(prompt))

    def _table(self, prompt: Prompt) -> list[Prompt]:
        return [other for other in self.prompts if other.filed.place == prompt.filed.place]

    def _recall(self, last: Prompt, prompt: Prompt) -> None:
        """The table just done, if the next decision rests on it and it is not all in view."""
        rows = self._table(last)
        if rows and prompt.filed.step == last.filed.step and posing.is_sampled(rows[0].task):
            self.terminal.say(say("The whole table, with the rest filled in for you:"))
            self.terminal.say(*posing.table_so_far(rows[0].task, self.path))

    def _ask(self, at: int) -> int:
        """Put a prompt until it is answered or passed over, and say which comes next."""
        prompt, hints = self.prompts[at], None
        was = " ".join(filter(None, prompt.typed(self.path)))
        cursor = f"  {posing.label(prompt)}{f' [{was}]' * bool(was)} > "
        cursor = self.terminal.screen().span(cursor)[0]
        while True:
            text = read_line(cursor)
            if self.on_line:
                self.on_line()
            if text.lower() in self.commands and not _is_answer(text, prompt):
                print()
                raise self.commands[text.lower()]
            if (target := self._move(text, at)) is not None:
                return target
            if text == "?" and self.hints:
                hints = posing.hints(prompt) if hints is None else hints
                if self._hint(prompt, hints):
                    return at + 1
            elif text in ("?", "<"):
                words = "There are no hints here." if text == "?" else "That is already marked."
                self._say(say(words, role="note"), indent=2)
            elif count := self._take(text, at, cursor):
                return at + count

    def _move(self, text: str, at: int) -> int | None:
        later = range(at + 1, len(self.prompts))
        if text == ">":
            return self._next_entry(at)
        if text == ">>":
            return next((n for n in later if self._is_final(self.prompts[n])), len(self.prompts))
        if text == "<" and not self.verdicts:
            return next((n for n in reversed(range(at)) if not self._is_withheld(n)), 0)
        return None if text else at + 1

    def _is_final(self, prompt: Prompt) -> bool:
        """Whether it is part of the answer itself, and not of a series that leads there."""
        return (
            bool(prompt.filed.answer_path)
            and not prompt.filed.open_ended
            and (
                len(prompt.filed.answer_path) == 2
                or prompt.filed.entry.marks > 1
                or prompt is self.prompts[-1]
            )
        )

    def _hint(self, prompt: Prompt, hints: list[list[Block]]) -> bool:
        """Show the next one, and say whether it was the value."""
        self.hinted += 1
        if len(hints) == 1:
            # Saved before it is shown, so that stopping and resuming does not get it asked again.
            self.answers.note_shown(prompt.path)
            self.on_answer(self.answers)
        self._say(*hints.pop(0), indent=2)
        if len(hints) == 1:
            words = "Another `?` shows the value, which then earns no marks."
            self._say(say(words, role="note"), indent=2)
        return not hints

    def _take(self, text: str, at: int, cursor: str) -> int:
        """File what was typed, and give the number of prompts that it answers."""
        trial = self.answers.copy()
        try:
            pairs = self._spread(text, at)
            for prompt, part in pairs:
                prompt.file(part, trial)
        except Misfit as misfit:
            self._say(say("# Try again; it costs nothing.", str(misfit), role="note"), indent=2)
            return 0
        self.answers.root = trial.root
        self.on_answer(self.answers)
        self._follow()
        if self.verdicts:
            self._judge([prompt for prompt, _ in pairs], cell_len(cursor + text))
        return len(pairs)

    def _spread(self, text: str, at: int) -> list[tuple[Prompt, str]]:
        """A column of numbers may be typed on one line."""
        first = self.prompts[at]
        rows = self.prompts[at : self._next_entry(at)]
        if isinstance(first.filed.entry, Numbers) and all(len(q.cells) == 1 for q in rows):
            values = [as_text(value) for value in numbers_in(text)]
            if (
                1 < len(values) <= len(rows)
                and all(map(posing.is_number, values))
                and not posing.is_number(text)
            ):
                return list(zip(rows, values))
        return [(first, text)]

    def _judge(self, asked: list[Prompt], width: int) -> None:
        place, cells = asked[0].filed.place, {cell for prompt in asked for cell in prompt.cells}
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


def _is_answer(word: str, prompt: Prompt) -> bool:
    try:
        prompt.file(word, Answers())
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
