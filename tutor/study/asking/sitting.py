"""`tutor check` at the terminal: asking for the working, and saving each answer as it is given."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tutor.marking.answers.file import Answers
from tutor.problem.refusal import Refusal
from tutor.questions.marking import QuestionMarker
from tutor.render.disk import free_name, write_whole
from tutor.render.terminal.output import Terminal
from tutor.working.prose import say

from .dialogue import Dialogue
from .prompt import Quit
from .working import Manner


def sit(
    marker: QuestionMarker, problem: str, settings: Sequence[str], resume: Path | None
) -> Answers:
    """The student's answers. `quit` ends early, and Ctrl-C ends the command."""
    if problem == "-":
        cause = "the problem and your answers cannot both come from standard input."
        raise Refusal(cause, "Save the problem in a file, or name an answer file after `-`.")
    answers, terminal = Answers.load(resume) if resume else Answers(), Terminal()
    file = _AnswerFile(answers, f"{Path(problem).stem}-answers", resume, terminal)
    dialogue = Dialogue(marker, answers, terminal, Manner(commands={"end": Quit}), file.save)
    again = ["tutor", "check", problem, *(word for s in settings for word in ("--set", s))]
    leaving = say("`quit` stops and shows your marks. Each answer is saved in #.", str(file.path))
    try:
        dialogue.set_problem(leaving)
        dialogue.run()
    except EOFError:
        file.close(answers, again)
    except KeyboardInterrupt:
        print()
        file.close(answers, again)
        raise
    else:
        file.close(answers)
    return answers


class _AnswerFile:
    """The file resumed, while it holds nothing else, not even a comment. Otherwise a new one."""

    def __init__(
        self, answers: Answers, stem: str, resume: Path | None, terminal: Terminal
    ) -> None:
        self.stem, self.terminal, self.saved = stem, terminal, answers.text()
        self.path = resume if resume and self._may_replace(resume) else free_name(stem)
        # Where the saved answers are: `path` is not made until there is a new one.
        self.kept = resume
        self.resumed, self.trouble = resume, ""

    def _may_replace(self, path: Path) -> bool:
        with suppress(OSError):
            writable = path.is_file() and os.access(path, os.W_OK)
            return writable and path.read_bytes() == self.saved.encode()
        return False

    def save(self, answers: Answers) -> None:
        """A failure does not stop the work, and the next answer tries again."""
        # An editor or a second terminal may have written there since the last answer.
        if os.path.lexists(self.path) and not self._may_replace(self.path):
            self.path = free_name(self.stem)
        try:
            write_whole({self.path: answers.text().encode()})
        except Refusal as refusal:
            if not self.trouble:
                words = "Nothing is being saved: # Your answers will be shown when you stop."
                self.terminal.say(say(words, refusal.faults[0].cause, role="note"))
            self.trouble = refusal.faults[0].cause
        else:
            self.saved, self.kept, self.trouble = answers.text(), self.path, ""

    def close(self, answers: Answers, again: Sequence[str] = ()) -> None:
        """Say where the answers are. `again` is the command, if there is more to answer."""
        if answers.text() != self.saved:
            self.save(answers)
        if answers.text() != self.saved:
            print(answers.text(), file=sys.stderr)
            fix = "Copy your answers from above into a file, and give it to `--resume`."
            # Only `--resume` asks for a file. Without it, the marks are still wanted.
            if self.resumed:
                raise Refusal(self.trouble, fix)
            print(f"{fix}\n", file=sys.stderr)
        elif self.saved:
            go_on = f" To go on:\n  {shlex.join([*again, '--resume', str(self.kept)])}"
            print(f"Your answers are in {self.kept}.{go_on * bool(again)}\n", file=sys.stderr)
