"""What stands under a page while it waits: the position, the algorithm and the keys."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

import typer
from rich.control import Control
from rich.segment import ControlType, Segments

from tutor.render.terminal.output import Terminal, segments
from tutor.render.terminal.page import heading_lines
from tutor.render.terminal.screen import THEME, Line, Screen, gap, length
from tutor.render.terminal.text import paragraph
from tutor.study.asking.prompt import QUIT
from tutor.working.prose import phrase, say

Action: TypeAlias = Literal["next", "back", "why", "all", "quit"]

# An arrow comes in one of two forms from a POSIX terminal, and in two more on Windows.
_RIGHT, _LEFT = ("\x1b[C", "\x1bOC", "\xe0M", "\x00M"), ("\x1b[D", "\x1bOD", "\xe0K", "\x00K")
KEYS: dict[str, Action] = {
    **dict.fromkeys(("\r\n", "\r", "\n", " ", *_RIGHT), "next"),
    **dict.fromkeys(("b", "B", *_LEFT), "back"),
    **dict.fromkeys("wW", "why"),
    **dict.fromkeys("aA", "all"),
    **dict.fromkeys("qQ\x03\x04", "quit"),
}
_KEY = re.compile(r"\x1b[\[O][\d;]*.|[\x00\xe0].|\r\n|.", re.DOTALL)


class Footer(NamedTuple):
    """`line` is the current one of the algorithm, from 1; `onward` is what Enter would do."""

    position: str
    algorithm: Sequence[str]
    line: int
    onward: str = "finish"
    has_why: bool = True

    def lines(self, screen: Screen, room: int = 0) -> list[Line]:
        """With the whole algorithm if that fits in `room` lines, and else only its current line."""
        rule, keys = heading_lines(phrase(self.position), screen)[:-1], _keys(self, screen)
        if not 0 < self.line <= len(self.algorithm):
            return rule + keys
        each = [_line(n, text, n == self.line, screen) for n, text in enumerate(self.algorithm, 1)]
        whole = [*rule, *chain.from_iterable(each), *keys]
        return whole if len(whole) <= room else rule + each[self.line - 1] + keys


def _line(number: int, words: str, is_current: bool, screen: Screen) -> list[Line]:
    sign = ("▸" if screen.unicode else ">") if is_current else " "
    lead, style = f"{sign} {number}. ", THEME["pick" if is_current else "frame"]
    return [
        [gap(len(lead)) if n else (lead, style), *((text, style) for text, _ in line)]
        for n, line in enumerate(paragraph(say(words), screen.narrowed(len(lead))))
    ]


def _keys(footer: Footer, screen: Screen) -> list[Line]:
    keys = {"Enter/space/→": footer.onward, "b/←": "back"}
    keys |= {"w": "why"} if footer.has_why else {}
    keys |= {"a": "all the rest", "q": "quit"}
    rows: list[Line] = [[]]
    for key, action in keys.items():
        pair = [gap(2), screen.span(key, THEME["code"]), (f" {action} ", THEME["frame"])]
        if length(rows[-1] + pair) >= screen.width:
            rows.append([])
        rows[-1] += pair
    return rows


def wait(terminal: Terminal, footer: list[Line]) -> list[Action]:
    """Show the footer until a key that means something is pressed, and then erase it."""
    # The cursor stays on the last line, which leaves the page one line more.
    terminal.console.print(Segments(list(segments(footer))[:-1]), end="", crop=False)
    try:
        while True:
            # A burst of keys arrives as one string. So does pasted text, which is not keys.
            typed = typer.getchar()
            keys = [] if typed.strip().lower() in QUIT else _KEY.findall(typed)
            if all(key in KEYS for key in keys):
                return [KEYS[key] for key in keys] or ["quit"]
    finally:
        erase = (ControlType.ERASE_IN_LINE, 2)
        above = ((ControlType.CURSOR_UP, 1), erase) * (len(footer) - 1)
        terminal.console.control(Control(ControlType.CARRIAGE_RETURN, erase, *above))
        if terminal.console.is_dumb_terminal:
            terminal.write([[], []])
