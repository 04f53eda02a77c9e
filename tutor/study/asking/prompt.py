"""Reading a line from the student."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar

# Windows has no Ctrl-D, so these words stop at every prompt.
QUIT = ("quit", "exit")
_OFFERED: ContextVar[Mapping[str, Callable[[], None]]] = ContextVar("offered")


class Quit(EOFError):
    """The student has typed `quit`."""


@contextmanager
def offering(**words: Callable[[], None]) -> Iterator[None]:
    """Meanwhile `ask` does what each of these words stands for, and then asks again."""
    token = _OFFERED.set(words)
    try:
        yield
    finally:
        _OFFERED.reset(token)


def offered(word: str) -> Callable[[], None] | None:
    return _OFFERED.get({}).get(word.lower())


def ask(prompt: str) -> str:
    """As `read_line`, for a prompt where no answer could be called `quit`."""
    while action := offered(line := read_line(prompt)):
        action()
    if line.lower() in QUIT:
        raise Quit
    return line


def choose(prompt: str) -> str:
    """A choice from a menu, in lower case. Here `q` stops too: it cannot be a point's name."""
    while (choice := ask(prompt).lower()) in ("help", "show"):
        print("  Type one of the choices that are offered, or `quit` to stop.")
    if choice == "q":
        raise Quit
    return choice


def confirm(question: str) -> bool:
    while (choice := choose(f"{question} (y/n) > ")) not in ("y", "yes", "n", "no"):
        print("  Type y or n.")
    return choice.startswith("y")


def means_answer(word: str) -> bool:
    """For a word of the prompt's own that would do as an answer too, such as a class Quit."""
    return confirm(f"  `{word}` is also a command. Is it your answer?")


def read_line(prompt: str) -> str:
    """A line, without its outer spaces. Ctrl-C raises KeyboardInterrupt, and Ctrl-D EOFError."""
    if sys.stdin.isatty():
        # Importing it gives `input` line editing and history; Windows has those already.
        with suppress(ImportError):
            import readline  # noqa: F401
    encoding = sys.stdout.encoding
    try:
        line = input(prompt.encode(encoding, "backslashreplace").decode(encoding))
    except (KeyboardInterrupt, EOFError):
        print()
        raise
    if not sys.stdin.isatty():
        print(line)
    return line.encode(errors="replace").decode().strip()
