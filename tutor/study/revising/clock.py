"""An exam's clock. It runs only while the exam is open."""

import math
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic


class TimeUp(BaseException):
    """Like Ctrl-C it can come at any moment, so no `except Exception` may swallow it."""


class Clock:
    def __init__(self, minutes: int, seconds_used: float = 0.0) -> None:
        self._allowed, self._start = 60 * minutes, monotonic() - seconds_used

    @property
    def used(self) -> float:
        return min(monotonic() - self._start, self._allowed)

    @property
    def left(self) -> float:
        return self._allowed - self.used

    def reading(self) -> str:
        return "{}:{:02} left".format(*divmod(math.ceil(self.left), 60))

    def check(self) -> None:
        if self.left <= 0:
            raise TimeUp

    @contextmanager
    def running(self) -> Iterator[None]:
        """Raises `TimeUp`, even at a prompt. Windows has no alarm, and relies on `check`."""
        self.check()
        if not hasattr(signal, "SIGALRM"):
            yield
            return
        before = signal.signal(signal.SIGALRM, _time_up)
        signal.alarm(math.ceil(self.left))
        try:
            yield
        finally:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, before)


def _time_up(*_: object) -> None:
    raise TimeUp
