"""`tutor check` at the terminal: asking for the working, and saving each answer as it is given."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path

from tutor.marking.answers.file import Answers
from tutor.papers.topics import topic_of
from tutor.problem.nodes import Mapping
from tutor.problem.refusal import Refusal
from tutor.questions.marking import Marked, QuestionMarker
from tutor.questions.question import Question
from tutor.render.disk import free_name, write_whole
from tutor.render.terminal.output import Terminal
from tutor.working.prose import say

from .record import Record, goes_on

_LEAVING = "`end` marks what you have done, and `quit` keeps it for later in #."


def sit(
    marker: QuestionMarker, problem: str, options: Sequence[str], resume: Path | None
) -> Marked:
    """`options` are the command's, for going on. `quit` ends early, and Ctrl-C ends the command."""
    from .dialogue import Dialogue, Ended
    from .working import Manner

    if problem == "-":
        cause = "the problem and your answers cannot both come from standard input."
        raise Refusal(cause, "Save the problem in a file, or name an answer file after `-`.")
    record, terminal = _record(marker.question), Terminal()
    try:
        resume = resume or _left_unfinished(record)
    except EOFError:
        raise SystemExit from None
    answers = Answers.load(resume) if resume else Answers()
    file = _AnswerFile(answers, f"{Path(problem).stem}-answers", resume, terminal)

    def save(answers: Answers) -> None:
        file.save(answers)
        if file.kept:
            record.note(str(file.kept.absolute()).encode(errors="replace").decode())

    dialogue = Dialogue(marker, answers, terminal, Manner(commands={"end": Ended}), save)
    again = ["tutor", "check", problem, *options]
    try:
        dialogue.set_problem(say(_LEAVING, str(file.path)))
        with suppress(Ended):
            dialogue.run()
    except EOFError:
        file.close(answers, again)
        return marker.mark(answers)
    except KeyboardInterrupt:
        print()
        file.close(answers, again)
        raise
    marked = marker.mark(answers)
    _finish(record, marked, hints=dialogue.hinted)
    file.close(answers)
    return marked


def count_file(marked: Marked) -> None:
    """The same answers count once a day, however often they are marked."""
    if _is_begun(marked):
        record = _record(marked.question)
        same = date.today(), record.attempt.question, marked.as_dict()
        _finish(record, marked, id=sha256(ascii(same).encode()).hexdigest()[:16])


def _record(question: Question) -> Record:
    text = Answers(Mapping(question.source.pairs)).text().encode(errors="replace").decode()
    return Record("check", topic_of(question.method), question.method, text)


def _left_unfinished(record: Record) -> Path | None:
    path = Path(record.left_at)
    where = f"part of the way through this problem.\nYour answers are in {path.name}"
    if not (os.path.isfile(path) and goes_on(where)):  # noqa: PTH113
        return None
    return Path(path.name) if path.parent == Path.cwd() else path


def _is_begun(marked: Marked) -> bool:
    """A blank says nothing of what the student knows, and nor do words that nobody has marked."""
    return bool(marked.score) or any(not mark.unread for mark in marked.wrong)


def _finish(record: Record, marked: Marked, **fields: object) -> None:
    if _is_begun(marked):
        slips = [(m.mistake.name, m.mistake.sentence) for m in marked.wrong if m.mistake]
        record.finish(slips, score=marked.score, out_of=marked.out_of, **fields)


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
