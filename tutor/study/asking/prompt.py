"""Reading a line from the student."""

import sys
from contextlib import suppress


def ask(prompt: str) -> str:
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
