"""What stands under a page while it waits: the position, the algorithm and the keys."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

import typer
from rich.control import Control
from rich.segment import ControlType, Segments

from tutor.render.terminal.output import Terminal, segments
from tutor.render.terminal.page import heading_lines
from tutor.render.terminal.screen import THEME, Line, Screen, gap, length
from tutor.render.terminal.text import paragraph
from tutor.working.prose import phrase, say

Action: TypeAlias = Literal["next", "back", "why", "all", "quit"]

FEWEST_LINES = 3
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


def algorithm_lines(
    algorithm: Sequence[str], current: int, screen: Screen, room: int
) -> list[Line]:
    """All of it, with the current line marked, if there is room. Otherwise only that line."""
    if not 0 < current <= len(algorithm):
        return []
    numbered = [_line(n, words, n == current, screen) for n, words in enumerate(algorithm, 1)]
    whole = [line for lines in numbered for line in lines]
    return whole if len(whole) <= room + 1 else numbered[current - 1]


def _line(number: int, words: str, is_current: bool, screen: Screen) -> list[Line]:
    sign = ("▸" if screen.unicode else ">") if is_current else " "
    lead, style = f"{sign} {number}. ", THEME["pick" if is_current else "frame"]
    return [
        [gap(len(lead)) if n else (lead, style), *((text, style) for text, _ in line)]
        for n, line in enumerate(paragraph(say(words), screen.narrowed(len(lead))))
    ]


def lines(position: str, onward: str, algorithm: list[Line], screen: Screen) -> list[Line]:
    keys = {"Enter/space/→": onward, "b/←": "back", "w": "why", "a": "all the rest", "q": "quit"}
    rows: list[Line] = [[]]
    for key, action in keys.items():
        pair = [gap(2), screen.span(key, THEME["code"]), (f" {action} ", THEME["frame"])]
        if length(rows[-1] + pair) >= screen.width:
            rows.append([])
        rows[-1] += pair
    return [*heading_lines(phrase(position), screen)[:-1], *algorithm, *rows]


def wait(terminal: Terminal, footer: list[Line]) -> list[Action]:
    """Show the footer until a key that means something is pressed, and then rub it out."""
    # The cursor stays on the last line, which leaves the page one line more.
    terminal.console.print(Segments(list(segments(footer))[:-1]), end="", crop=False)
    try:
        while True:
            # A burst of keys arrives as one string. So does pasted text, which is not keys.
            keys = _KEY.findall(typer.getchar())
            if all(key in KEYS for key in keys):
                return [KEYS[key] for key in keys] or ["quit"]
    finally:
        erase = (ControlType.ERASE_IN_LINE, 2)
        above = ((ControlType.CURSOR_UP, 1), erase) * (len(footer) - 1)
        terminal.console.control(Control(ControlType.CARRIAGE_RETURN, erase, *above))
        if terminal.console.is_dumb_terminal:
            terminal.write([[], []])
