"""A progress bar on standard error, for anything that takes more than a second."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Timer

PATIENCE = 1.0


@contextmanager
def progress_bar(title: str = "Working") -> Iterator[Callable[[float, float], None]]:
    """Gives a function to call with (done, total). Until it is called, the bar only pulses."""
    updates: list[Callable[[float, float], None]] = [lambda done, total: None]

    def appear() -> None:
        from rich.console import Console
        from rich.progress import Progress

        bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
        task = bar.add_task(title, total=None)
        updates.append(lambda done, total: bar.update(task, completed=done, total=total))

    with ExitStack() as stack:
        timer = Timer(PATIENCE, appear)
        if sys.stderr.isatty():
            timer.start()
        try:
            yield lambda done, total: updates[-1](done, total)
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()
