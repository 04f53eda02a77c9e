"""`tutor check` at the terminal: asking for the working, and keeping it if the student stops."""

import shlex
import signal
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from tutor.marking.answers import Answers
from tutor.marking.marker import Marker
from tutor.problem.refusal import Refusal
from tutor.render.terminal.output import Terminal

from .dialogue import Dialogue


def sit(marker: Marker, problem: str, settings: Sequence[str], resume: Path | None) -> Answers:
    """The student's answers. Ctrl-D ends early; Ctrl-C saves them and ends the command."""
    if problem == "-":
        cause = "the problem and your answers cannot both come from standard input."
        raise Refusal(cause, "Save the problem in a file, or name an answer file after `-`.")
    answers = Answers.load(resume) if resume else Answers()
    before = answers.text()
    dialogue = Dialogue(marker, answers, Terminal())
    if hasattr(signal, "SIGHUP"):
        # A window that is closed keeps the answers too; writing to it is then an OSError.
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        dialogue.set_problem()
        dialogue.run()
    except EOFError:
        print()
    except (KeyboardInterrupt, OSError):
        if answers.text():
            path = _save(answers, problem, resume, before)
            words = ["tutor", "check", problem, *(w for s in settings for w in ("--set", s))]
            again = shlex.join([*words, "--resume", str(path)])
            print(f"\nYour answers are in {path}. To go on:\n  {again}")
        sys.exit(130)
    if resume and answers.text() != before:
        print(f"Your answers are in {_save(answers, problem, resume, before)}.\n", file=sys.stderr)
    return answers


def _save(answers: Answers, problem: str, resume: Path | None, before: str) -> Path:
    """In a new file, unless the one resumed holds nothing else, not even a comment."""
    text, stem = answers.text().encode(), f"{Path(problem).stem}-answers"
    try:
        if resume and resume.is_file() and resume.read_bytes() == before.encode():
            resume.write_bytes(text)
            return resume
        names = (Path(f"{stem}{f'-{n}' * (n > 1)}.yaml") for n in count(1))
        path = next(name for name in names if not name.exists())
        with path.open("xb") as file:
            file.write(text)
    except OSError as error:
        print(f"\n{answers.text()}")
        cause = f"your answers could not be saved here: {error.strerror}."
        raise Refusal(
            cause, "Copy them from above into a file, and give it to `--resume`."
        ) from None
    return path
