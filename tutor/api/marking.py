"""Worksheets, and marking one student's working or a whole class's."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tutor.problem.refusal import Refusal
from tutor.render.export import Export, Format

from .options import as_list
from .shown import Shown
from .solving import Problem, Watch, load

if TYPE_CHECKING:
    from tutor.questions.cohort import Student
    from tutor.questions.marking import Marked, QuestionMarker


class Marks(Shown):
    """Marked answers. `score`, `out_of` and `marks` are as `--format json` gives them."""

    def __init__(self, marking: "Marked") -> None:
        from tutor.questions.reports import report

        data = marking.as_dict()
        super().__init__(report(marking), data.copy)
        self.marking = marking
        self.score: float = marking.score
        self.out_of: float = marking.out_of
        self.marks: list[dict[str, Any]] = data["marks"]

    @property
    def wrong(self) -> list[dict[str, Any]]:
        return [mark for mark in self.marks if mark["verdict"] == "wrong"]

    def __repr__(self) -> str:
        return f"<Marks {self.score:g} out of {self.out_of:g}, {len(self.wrong)} wrong>"


class ClassMarks(Shown):
    """The marks of several answer files. `refusals` are for those that could not be read."""

    def __init__(self, marker: "QuestionMarker", students: list["Student"]) -> None:
        from tutor.questions.register import class_data, class_report

        super().__init__(class_report(marker, students), lambda: class_data(students))
        self.students = students
        self.refusals = [student.refusal for student in students if student.refusal]

    def as_csv(self) -> str:
        from tutor.questions.register import class_csv

        return class_csv(self.students)

    def save(
        self,
        path: str | Path,
        format: Format | None = None,
        *,
        force: bool = False,
        slides: bool = False,
    ) -> None:
        """A .csv file gets a row for each student."""
        from tutor.render.saving import save

        if format or Path(path).suffix.lower() != ".csv":
            super().save(path, format, force=force, slides=slides)
        else:
            save([(Path(path), self.csv_file())], force, option="force=True")

    def csv_file(self) -> Export:
        # Excel reads a CSV file as UTF-8 only if it starts with this mark.
        return Export("\ufeff" + self.as_csv(), "csv")


def worksheet(problem: Problem, *, filled: bool = False, settings: Sequence[str] = ()) -> str:
    """An answer file: blank, or `filled` with the model answers."""
    from tutor.questions import reports

    return reports.worksheet(load(problem, settings), filled)


def check(
    problem: Problem,
    answers: str | Path | Mapping[str, Any] | None = None,
    *,
    settings: Sequence[str] = (),
    resume: str | Path | None = None,
    full: bool = False,
    record: bool = False,
) -> Marks:
    """Mark a student's working: the path of an answer file, or a dict of its keys.

    With `record` it counts in your progress. With no answers, they are asked for at the terminal.
    """
    if answers is None:
        name = str(problem) if isinstance(problem, str | Path) else "problem.yaml"
        kept = Path(resume) if resume else None
        return check_typed(problem, name, settings=as_list(settings), resume=kept, full=full)
    if resume:
        raise Refusal("`resume` takes the place of an answer file.", "Give one or the other.")
    from tutor.marking.answers.file import Answers
    from tutor.marking.engine.scheme import was_sampled
    from tutor.questions.marking import QuestionMarker, answers_to

    question = load(problem, settings)
    read = Answers.load(Path(answers)) if isinstance(answers, str | Path) else None
    read = read or Answers.from_python(answers)
    few = any(was_sampled(answers_to(part, read)) for part, _ in question.worked_parts)
    marks = Marks(QuestionMarker(question, few).mark(read))
    if record:
        from tutor.study.asking.sitting import count_file

        count_file(marks.marking)
    return marks


def check_class(
    problem: Problem,
    files: str | Path | Sequence[str | Path],
    *,
    settings: Sequence[str] = (),
    watch: Watch = lambda done, total: None,
) -> ClassMarks:
    """Mark many answer files. One that cannot be read does not stop the rest."""
    from tutor.questions.cohort import mark_files
    from tutor.questions.marking import QuestionMarker

    files = [files] if isinstance(files, str | Path) else files
    marker, students = QuestionMarker(load(problem, settings), trusting=False), []
    with mark_files(marker, list(map(Path, files))) as marked:
        for student in marked:
            students.append(student)
            watch(len(students), len(files))
    return ClassMarks(marker, students)


def check_typed(
    problem: Problem,
    name: str,
    *,
    settings: Sequence[str] = (),
    resume: Path | None = None,
    full: bool = False,
) -> Marks:
    """Ask for the working at the terminal. `name` is what the problem is called in advice."""
    from tutor.questions.marking import QuestionMarker
    from tutor.study.asking.sitting import sit

    options = [word for setting in settings for word in ("--set", setting)] + ["--full"] * full
    return Marks(sit(QuestionMarker(load(problem, settings), few=not full), name, options, resume))
