"""Asking for the working of one problem, or of one part of a question."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from rich.cells import cell_len
from rich.control import Control

from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.file import Answers
from tutor.marking.answers.lookup import Misfit
from tutor.marking.engine.marker import Marker
from tutor.marking.engine.marks import Mark
from tutor.marking.engine.scheme import SECOND_TRY, TOO_LATE, note_mended, note_sampled
from tutor.marking.reports.guess import has_second_try
from tutor.marking.reports.prompts import Prompt, as_before, prompts, spread
from tutor.marking.reports.wording import step_name
from tutor.render.terminal.page import blocks_lines, heading_lines
from tutor.render.terminal.screen import THEME
from tutor.working.blocks import Block, Table
from tutor.working.entries import Numbers, Position
from tutor.working.prose import Text, phrase, say

from . import judging, posing
from .posing import is_sampled
from .prompt import QUIT, Quit, means_answer, offered, read_line
from .reminder import Reminder, recalled, still_given

# The lines above the cursor that the reminder leaves in view, if they are of the same entry.
KEPT_IN_VIEW = 6


class Manner(NamedTuple):
    """How the asking is done.

    hints      Whether `?` helps.
    verdicts   Whether each answer is marked at once. A wrong one then gets a second try.
    status     A line to show at each step, such as the time left.
    commands   Words of the caller's own, and what each one raises.
    on_line    Called as each line comes in. It may raise, when time is up.
    """

    hints: bool = True
    verdicts: bool = True
    status: Callable[[], str] = lambda: ""
    commands: Mapping[str, type[Exception]] = {}
    on_line: Callable[[], None] = lambda: None


class Working:
    """Fills in `answers`, from where they leave off. `on_answer` is called after each one.

    `followed` is the run that goes the student's way, and `at` is always a place in its `prompts`.
    """

    def __init__(
        self,
        marker: Marker,
        answers: Answers,
        out: Reminder,
        manner: Manner,
        on_answer: Callable[[Answers], None],
        asked: Sequence[Text] = (),
    ) -> None:
        """`asked` is the wording of its part."""
        self.marker, self.answers, self.on_answer, self.asked = marker, answers, on_answer, asked
        self.out, self.terminal, self.manner = out, out.terminal, manner
        self.verdicts, self.hinted = manner.verdicts, 0
        self._last: Prompt | None = None
        self._step = ""
        # The values of the prompts before this one may have been shown.
        self._shown_to = 0
        self._returned_to: int | None = None
        self._no_second_try: set[tuple[str, ...]] = set()
        self._tables: list[Block] = []
        self._is_deciding = False
        # A `>` or `>>` that was typed in place of a second try.
        self._pending_skip = ""
        # As `out` counts lines: where this entry began, and where the last line was typed.
        self._entry_line = self._typed_line = out.written
        self._follow()

    def _follow(self) -> None:
        self.followed = self.marker.follow(self.answers)
        self.prompts = prompts(self.followed, self.marker.few)

    def run(self, revisit: bool = False) -> None:
        """With `revisit`, start from the top: Enter then keeps an earlier answer."""
        done = [n for n, prompt in enumerate(self.prompts) if self._is_done(prompt)]
        # A final answer may have been given first, with the working still to come.
        working = [n for n in done if self.prompts[n].filed.path]
        at = 0 if revisit or not working else working[-1] + 1
        self._shown_to = at
        while at < len(self.prompts):
            if self.verdicts and at != self._returned_to and self._is_done(self.prompts[at]):
                at += 1
            elif self._is_withheld(at):
                words = "Not asked, since it rests on an earlier choice of points: #."
                self._say(say(words, self.prompts[at].filed.entry.ask, role="note"))
                at = self._next_entry(at)
            else:
                self._returned_to = None
                self._introduce(at)
                at = self._ask(at)
        self.out.write([[]])

    def _is_done(self, prompt: Prompt) -> bool:
        return any(prompt.typed(self.followed)) or self.answers.was_shown(prompt.path)

    def _is_withheld(self, at: int) -> bool:
        """Whether its rows would name the outcome of a decision that can still be changed."""
        axes = axes_of(self.prompts[at].filed.entry)
        if self.verdicts or not any(axis.secret for axis in axes):
            return False
        return not all(posing.is_own(q.filed, self.followed) for q in self.prompts[:at])

    def _next_entry(self, at: int) -> int:
        """The first prompt past the table that this one is a row of."""
        place, count = self.prompts[at].filed.place, len(self.prompts)
        return next((n for n in range(at, count) if self.prompts[n].filed.place != place), count)

    def _introduce(self, at: int) -> None:
        prompt = self.prompts[at]
        last, self._last = self._last, prompt
        if last and last.filed.place == prompt.filed.place:
            return
        # In an exam they would show what was skipped, which can still be gone back to.
        tables = []
        if self.verdicts:
            tables = posing.tables_to_decide_from(prompt, self.marker.exercise, self.followed)
        if last:
            self.out.write([[]])
        self._entry_line = self.out.written
        if last and not tables:
            self._show_filled_in(last, at)
        step = step_name(prompt.filed)
        if not last or (step and step != self._step):
            self._step, self._tables = step, []
            title = " · ".join(filter(None, [step or "Working", self.manner.status()]))
            self.out.write(heading_lines(phrase(title), self.terminal.screen()))
        if not last and any(any(q.typed(self.followed)) for q in self._table(prompt)):
            so_far = posing.table_so_far(prompt.task, self.followed)
            self.out.say(*self._with_wrong_marked(so_far, at + 1))
        self._is_deciding = bool(tables)
        if tables:
            self._show_tables(tables, at)
        self._say(posing.introduction(prompt))

    def _table(self, prompt: Prompt) -> list[Prompt]:
        return [other for other in self.prompts if other.filed.place == prompt.filed.place]

    def _show_filled_in(self, last: Prompt, at: int) -> None:
        """The table just done, if the next decision rests on it and it is not all in view."""
        rows = self._table(last)
        if rows and self.prompts[at].filed.step == last.filed.step and is_sampled(rows[0].task):
            self.out.say(say("The whole table, with the rest filled in for you:"))
            self._show_tables(posing.table_so_far(rows[0].task, self.followed), at)

    def _show_tables(self, tables: list[Table], at: int) -> None:
        blocks = self._with_wrong_marked(tables, at)
        self._tables = [block for block in blocks if isinstance(block, Table)]
        self._shown_to = max(self._shown_to, at)
        self.out.say(*blocks)

    def _with_wrong_marked(self, tables: list[Table], at: int) -> list[Block]:
        """The wrong values are those of the last table of numbers before this prompt."""
        places = [q.filed.place for q in self.prompts[:at] if isinstance(q.filed.entry, Numbers)]
        marks = self.marker.mark(self.answers).wrong if self.verdicts and places else []
        wrong = [m.seen for m in marks if m.seen and m.seen.filed.place == places[-1]]
        return posing.with_wrong_marked(tables, wrong)

    def _cursor(self, prompt: Prompt, was: str = "") -> str:
        cursor = f"  {posing.label(prompt)}{f' [{was}]' * bool(was)} > "
        return self.terminal.screen().span(cursor)[0]

    def _read(self, at: int, cursor: str) -> str:
        """The next line that is not a word such as `quit` or `show`."""
        prompt = self.prompts[at]
        while True:
            with self._reminding(at):
                text = read_line(cursor)
            self._typed_line = self.out.written
            self.out.written += 1
            self.manner.on_line()
            action = offered(text)
            leaving = Quit if text.lower() in QUIT else self.manner.commands.get(text.lower())
            if not (action or leaving) or (prompt.fits(text) and means_answer(text)):
                return text
            if leaving:
                print()
                raise leaving
            assert action
            action()
            if text.lower() == "show" and self._is_deciding:
                self.out.say(*self._tables)
            self._entry_line = self.out.written
            self._say(posing.introduction(prompt))

    def _reminding(self, at: int) -> AbstractContextManager[None]:
        """A decision has its table just above it, and needs no more."""
        if self._is_deciding or not self.out.is_needed:
            return nullcontext()
        entry_height = self.out.written - self._entry_line
        above = min(entry_height, max(KEPT_IN_VIEW, self.out.written - self._typed_line))
        if (room := self.terminal.screen().height - above - 1) < 3:
            return nullcontext()
        used, last = recalled(self.prompts, at, self.followed)
        data = still_given(self.out.whole, self.prompts[:at])
        words = [block for block in self.out.whole if isinstance(block, Text)]
        intro = [posing.introduction(self.prompts[at])] if entry_height > above + 2 else []
        rest = [*self.asked, *(text for text in words if repr(text) not in map(repr, self.asked))]
        return self.out.under_cursor([*intro, *used, *data, *last, *self._tables, *rest], room)

    def _ask(self, at: int) -> int:
        """Put a prompt until it is answered or passed over, and say which comes next."""
        prompt, hints = self.prompts[at], None
        cursor = self._cursor(prompt, " ".join(filter(None, prompt.typed(self.followed))))
        while True:
            text = self._read(at, cursor)
            if (target := self._move(text, at)) is not None:
                return target
            if text == "?" and self.manner.hints:
                hints = posing.hints(prompt) if hints is None else hints
                self._shown_to = max(self._shown_to, at)
                if self._hint(prompt, hints):
                    return at + 1
            elif text == "?":
                self._note("There are no hints here.")
            elif count := self._take(text, at, cursor):
                skip, self._pending_skip = self._pending_skip, ""
                return self._move(skip, at + count - 1) or at + count

    def _move(self, text: str, at: int) -> int | None:
        """The prompt that Enter, `<`, `>` or `>>` leads to. None for anything else."""
        later = range(at + 1, len(self.prompts))
        if text == ">":
            return self._next_entry(at)
        if text == ">>":
            return next((n for n in later if self._is_final(self.prompts[n])), len(self.prompts))
        if text == "<":
            self._returned_to = next((n for n in range(at)[::-1] if not self._is_withheld(n)), 0)
            return self._returned_to
        return None if text else at + 1

    def _is_final(self, prompt: Prompt) -> bool:
        """Whether it is part of the answer itself, and not of a series that leads there."""
        filed = prompt.filed
        is_main = len(filed.answer_path) == 2 or filed.entry.marks > 1 or prompt is self.prompts[-1]
        return bool(filed.answer_path) and not filed.open_ended and is_main

    def _hint(self, prompt: Prompt, hints: list[list[Block]]) -> bool:
        """Show the next one, and say whether it was the value."""
        self.hinted += 1
        if len(hints) == 1:
            # Saved before it is shown, so that stopping and resuming does not get it asked again.
            self.answers.note_shown(prompt.path)
            self.on_answer(self.answers)
        self._say(*hints.pop(0), indent=2)
        if len(hints) == 1:
            self._note("Another `?` shows the value, which then earns no marks.")
        return not hints

    def _take(self, text: str, at: int, cursor: str) -> int:
        """File what was typed, and give the number of prompts that it answers."""
        rows = self.prompts[at : self._next_entry(at)]
        before = [self._marks(row) if any(row.typed(self.followed)) else {} for row in rows]
        try:
            pairs = spread(self._meant(text, rows[0]), rows)
            self._file(pairs)
        except Misfit as misfit:
            self._note("# Try again; it costs nothing.", str(misfit))
            return 0
        for n, (prompt, _) in enumerate(pairs if self.verdicts else ()):
            self._record_if_too_late(prompt, before[n], at + n)
        for n, (prompt, part) in enumerate(pairs):
            line = cursor + text
            if part != text:
                # It shows how the line was read.
                line = self._cursor(prompt).replace(" > ", " = ") + part
                self.out.write([[self.terminal.screen().span(line)]])
            if self.verdicts:
                self._judge(at + n, prompt, cell_len(line))
        return len(pairs)

    def _meant(self, text: str, prompt: Prompt) -> str:
        is_same = text.lower() in ("same", "unchanged") and not prompt.fits(text)
        return as_before(prompt, self.followed) if is_same else text

    def _file(self, pairs: Sequence[tuple[Prompt, str]]) -> None:
        trial = self.answers.copy()
        for prompt, part in pairs:
            prompt.file(part, trial)
        if self.verdicts and any(is_sampled(prompt.task) for prompt in self.prompts):
            note_sampled(trial)
        self.answers.root = trial.root
        self.on_answer(self.answers)
        self._follow()

    def _marks(self, prompt: Prompt) -> dict[Position, Mark]:
        marks = self.marker.mark(self.answers).marks if self.verdicts else ()
        return judging.by_cell(marks, prompt)

    def _record_if_too_late(self, prompt: Prompt, before: dict[Position, Mark], at: int) -> None:
        """On going back, what was not right already earns nothing if it may have been seen."""
        if at < self._shown_to:
            self._no_second_try.add(prompt.path)
            kept = before.keys() - judging.wrong_cells(before)
            self._record_mended(prompt, [c for c in prompt.cells if c not in kept], TOO_LATE)

    def _record_mended(self, prompt: Prompt, cells: Sequence[Position], when: str) -> None:
        marks = self._marks(prompt)
        for cell in marks.keys() & set(cells) - set(judging.wrong_cells(marks)):
            note_mended(self.answers, marks[cell].at, when)
        self.on_answer(self.answers)

    def _judge(self, at: int, prompt: Prompt, width: int) -> None:
        """Give the verdict. `width` is that of the line that was typed, for its tick."""
        marks = self._marks(prompt)
        if has_second_try(prompt.filed.entry) and prompt.path not in self._no_second_try:
            # A typo may be mended once, and that line then has its own second try.
            for may_mend in (True, False):
                if judging.wrong_cells(marks):
                    self._no_second_try.add(prompt.path)
                    width, is_typo = self._try_again(at, prompt, marks, may_mend) or (width, False)
                    marks = self._marks(prompt)
                    if not is_typo:
                        break
        if all(mark.verdict == "right" and mark.earns for mark in marks.values()):
            self._tick(width)
            for remark in {m.remark for m in marks.values()} - {""}:
                self._note("#", remark)
        else:
            self._shown_to = max(self._shown_to, at + 1)
            followed = prompt.filed.place in self.followed.forced
            self._say(*judging.feedback([*marks.values()], followed), indent=2)

    def _try_again(
        self, at: int, prompt: Prompt, marks: dict[Position, Mark], may_mend: bool
    ) -> tuple[int, bool] | None:
        """The width of the new line, and whether it mended a typo. None if there is no new line."""
        self._say(*judging.invitation(prompt, marks, may_mend), indent=2)
        cursor, is_typo, hints = self._cursor(prompt), False, posing.hints(prompt)[:-1]
        while (text := self._read(at, cursor)) not in ("", ">", ">>"):
            if text == "<":
                is_typo = may_mend
                self._note("Type it as you meant it." if is_typo else "A line can be retyped once.")
            elif text == "?":
                if not hints:
                    break
                self.hinted += 1
                self._shown_to = max(self._shown_to, at)
                self._say(*hints.pop(0), indent=2)
            else:
                try:
                    row = judging.completed(self._meant(text, prompt), prompt, marks)
                    self._file([(prompt, row)])
                except Misfit as misfit:
                    self._note("# Type it again.", str(misfit))
                    continue
                if not is_typo:
                    self._record_mended(prompt, judging.wrong_cells(marks), SECOND_TRY)
                return cell_len(cursor + text), is_typo
        self._pending_skip = "" if text == "?" else text
        return None

    def _tick(self, width: int) -> None:
        screen = self.terminal.screen()
        tick = screen.span("✓", THEME["right"])
        # On the line that was typed, so that the rows stay together as a table.
        if self.terminal.console.is_terminal and width + 6 < screen.width:
            self.terminal.console.control(Control.move_to_column(width + 2, -1))
            self.terminal.write([[tick]])
        else:
            self.out.write([[("    ", ""), tick]])

    def _note(self, words: str, *values: str) -> None:
        self._say(say(words, *values, role="note"), indent=2)

    def _say(self, *blocks: Block, indent: int = 0) -> None:
        """Without the blank line after it."""
        rows = list(blocks_lines(blocks, self.terminal.screen().narrowed(indent)))
        self.out.write([(" " * indent, ""), *row] for row in rows if row)
