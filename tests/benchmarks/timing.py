"""Timing whole processes, turn and turn about, so that a busy machine slows all of them alike."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pexpect

TUTOR = str(Path(sys.executable).with_name("tutor"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0.0


class Command(NamedTuple):
    """With a `prompt`, it runs in a pseudo-terminal and is timed until that appears."""

    words: list
    prompt: str = ""

    def cost(self, folder):
        words = list(map(str, self.words))
        home = {"PYTHONUTF8": "1", "TUTOR_HOME": str(folder / f"home-{time.monotonic_ns()}")}
        start = time.perf_counter()
        if self.prompt:
            child = pexpect.spawn(
                words[0], words[1:], cwd=folder, env=os.environ | home, encoding="utf-8"
            )
            child.expect_exact(self.prompt)
            seconds = time.perf_counter() - start
            child.close(force=True)
            return Cost(seconds)
        child = subprocess.Popen(
            words,
            cwd=folder,
            env=os.environ | home,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in (0, 1) or (child.returncode and "check" not in words):
            sys.exit(f"{' '.join(words)} ended with status {child.returncode}")
        unit = 1e6 if sys.platform == "darwin" else 1e3
        return Cost(time.perf_counter() - start, usage.ru_maxrss / unit)


def tutor(*words, prompt=""):
    return Command([TUTOR, *words], prompt)


def python(script):
    return Command([sys.executable, "-W", "ignore", "-c", script])


def costs(commands, folder, repeats):
    """The median cost of each."""
    rounds = [[command.cost(folder) for command in commands] for _ in range(repeats)]
    return [Cost(*map(statistics.median, zip(*runs))) for runs in zip(*rounds)]


def table(*heads):
    print("\n| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|")


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)
