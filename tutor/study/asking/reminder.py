"""The question and its numbers, which stand under the cursor while a line is typed."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from math import isclose

from tutor.marking.engine.following import Following
from tutor.marking.reports.prompts import Prompt
from tutor.marking.reports.wording import reasons
from tutor.render.spelling import plain
from tutor.render.terminal.output import Terminal
from tutor.render.terminal.page import blocks_lines, heading_lines
from tutor.render.terminal.screen import Line, Screen, gap, length, padded
from tutor.working.blocks import Block, Lines, Table
from tutor.working.entries import Number, Numbers
from tutor.working.prose import Text, phrase, say

from .posing import answered, label

GUTTER = 3
MOST_RECALLED = 6


class Reminder:
    """`whole` is the question as it was set, and `written` counts the lines since its top."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.whole: Sequence[Block] = ()
        self.written = 0

    def write(self, lines: Iterable[Line]) -> None:
        lines = list(lines)
        self.written += len(lines)
        self.terminal.write(lines)

    def say(self, *blocks: Block) -> None:
        self.write(blocks_lines(blocks, self.terminal.screen()))

    @property
    def is_needed(self) -> bool:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return False
        console = self.terminal.console
        can_erase = not (console.is_dumb_terminal or console.legacy_windows)
        return can_erase and self.written >= console.height

    @contextmanager
    def under_cursor(self, blocks: Sequence[Block], room: int) -> Iterator[None]:
        """As many of the blocks as fit in `room` lines. They are erased afterwards."""
        screen = self.terminal.screen()
        lines, is_all = packed(blocks, screen, room - 1)
        title = phrase("To work from" if is_all else "To work from · type show for the rest")
        lines = [[], *heading_lines(title, screen)[:1], *lines]
        self.terminal.write(lines[:-1])
        # The last line has no end, which would cost a line of the screen.
        last = "".join(text for text, _ in lines[-1]).rstrip()
        print(f"{last}\r\x1b[{len(lines) - 1}A", end="", flush=True)
        try:
            yield
        finally:
            print("\x1b[J", end="", flush=True)


def packed(blocks: Sequence[Block], screen: Screen, room: int) -> tuple[list[Line], bool]:
    """Side by side where they can be, the first ones first; and whether all of them fitted."""
    above: list[Line] = []
    row: list[Line] = []
    is_all = True
    # The table of a first decision may be the data again.
    for block in {str(list(blocks_lines([b], screen))): b for b in blocks}.values():
        left = room - len(above)
        width = max(map(length, row), default=0)
        free = screen.width - width - GUTTER
        beside = _fitted(block, screen._replace(width=free), left) if row and free >= 24 else []
        if beside and (isinstance(block, Text) or len(beside) <= len(_fitted(block, screen, room))):
            row = _joined(row, beside)
        elif below := _fitted(block, screen, left - len(row)):
            above, row = above + row, below
        else:
            is_all = False
    return above + row, is_all


def _fitted(block: Block, screen: Screen, room: int) -> list[Line]:
    """Nothing if it does not fit. A table that is too long goes on to its right."""
    lines = [line for line in blocks_lines([block], screen) if line]
    if isinstance(block, Table) and len(lines) > room:
        half = (len(block.rows) + 1) // 2
        halves = [block._replace(rows=rows) for rows in (block.rows[:half], block.rows[half:])]
        folded = _joined(*([line for line in blocks_lines([h], screen) if line] for h in halves))
        unruled = [line for line in lines if set("".join(t for t, _ in line)) - set(" ─-")]
        lines = folded if max(map(length, folded)) <= screen.width else unruled
    fits = len(lines) <= room and all(length(line) <= screen.width for line in lines)
    return lines if fits else []


def _joined(left: list[Line], right: list[Line]) -> list[Line]:
    width = max(map(length, left))
    pairs = zip_longest(left, right, fillvalue=[gap(0)])
    return [[*padded(one, width), gap(GUTTER - 2), *other] for one, other in pairs]


def still_given(whole: Sequence[Block], earlier: Sequence[Prompt]) -> list[Block]:
    """The data, without starting values such as M1 = (2, 10) once new ones have been asked for."""
    renewed = tuple(f"{label(prompt).strip()} = " for prompt in earlier)
    return [
        block
        for block in whole
        if isinstance(block, Table)
        or (
            isinstance(block, Lines)
            and not any(plain(r[0]).startswith(renewed) for r in block.rows)
        )
    ]


def recalled(prompts: Sequence[Prompt], at: int, run: Following) -> tuple[list[Text], list[Text]]:
    """The student's earlier entries: those that this one's arithmetic uses, and else the last."""
    prompt = prompts[at]
    earlier = answered([q for q in prompts[:at] if q.filed.place != prompt.filed.place], run)
    entry = prompt.filed.entry
    worked = reasons(entry, prompt.cells[:1]) if isinstance(entry, Number | Numbers) else []
    used = _decimals(" ".join(plain(reason).rpartition(" = ")[0] for reason in worked))
    texts = {name: say("#: #", name, typed) for name, typed in earlier.items()}
    needed = [
        name
        for name, typed in earlier.items()
        if any(isclose(a, b, abs_tol=0.0101) for a in _decimals(typed) for b in used)
    ][-MOST_RECALLED:]
    last = [name for name in list(earlier)[-1:] if name not in needed]
    return [texts[name] for name in needed], [texts[name] for name in last]


def _decimals(text: str) -> list[float]:
    """Whole numbers are too common to tell where they came from."""
    return [float(number) for number in re.findall(r"\d+\.\d*[1-9]", text)]
