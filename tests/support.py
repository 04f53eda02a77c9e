"""What the tests share: screens of a fixed width, whole commands, and a real pseudo-terminal."""

import os
import subprocess
import sys
from pathlib import Path

import pexpect
import pyte

from tutor import api
from tutor.marking.answers.file import Answers
from tutor.marking.engine.marker import Marker
from tutor.questions.marking import QuestionMarker
from tutor.render.terminal.output import as_text
from tutor.render.terminal.page import document_lines
from tutor.render.terminal.screen import Screen

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "tutor"]


def shown(document, width=80, unicode=True):
    return as_text(document_lines(document, Screen(width, unicode)))


def load(problem, settings=()):
    """The exercise of a problem that has no parts."""
    return api.load(problem, settings).exercise


def screen(problem, width=80, **options):
    """The working of a problem, as text."""
    return shown(api.solve(problem, **options).document, width)


def marked(problem, answers):
    """`answers` is YAML text or a dict."""
    read = Answers.from_text if isinstance(answers, str) else Answers.from_python
    return Marker(load(problem)).mark(read(answers))


def checked(problem, answers):
    """The same for a whole question, as `tutor.check` gives it."""
    read = Answers.from_text if isinstance(answers, str) else Answers.from_python
    return api.Marks(QuestionMarker(api.load(problem)).mark(read(answers)))


def environment(**extra):
    unset = ("COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "PYTHONIOENCODING")
    kept = {name: value for name, value in os.environ.items() if name not in unset}
    return kept | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "TERM": "xterm-256color"} | extra


def run(*words, stdin="", cwd=None, **variables):
    """`tutor` as a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, words)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=environment(**variables),
        timeout=120,
        check=False,
    )


class Session:
    """`tutor` in a pseudo-terminal. `text` is what the screen and its scrollback hold."""

    def __init__(self, *words, size=(80, 24), cwd=None, **variables):
        self.screen = pyte.HistoryScreen(*size, history=10_000)
        self._stream = pyte.Stream(self.screen)
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, words)],
            cwd=cwd,
            env=environment(**variables),
            dimensions=size[::-1],
            encoding="utf-8",
            timeout=60,
        )
        self.child.logfile_read = self
        self.child.delaybeforesend = None

    def write(self, output):
        self._stream.feed(output)

    def flush(self):
        pass

    def wait(self, *words):
        """Until one of these is printed; gives its position among them."""
        return self.child.expect_exact(list(words))

    def press(self, keys):
        self.child.send(keys)

    def answer(self, prompt, line):
        self.wait(prompt)
        self.press(line + "\r")

    def finish(self):
        """The exit status."""
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus

    @property
    def text(self):
        width = range(self.screen.columns)
        past = ["".join(row[n].data for n in width) for row in self.screen.history.top]
        return "\n".join(line.rstrip() for line in [*past, *self.screen.display]).rstrip()
