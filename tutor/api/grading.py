"""Marking all that a class has handed in for a paper."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tutor.grading.feedback import feedback
from tutor.grading.gradebook import TOTAL, Gradebook, Row, number_in
from tutor.grading.paper_folder import PaperFolder
from tutor.grading.results import mark_script
from tutor.grading.scripts import Note, Script, sort_scripts
from tutor.grading.summary import commonest, summary
from tutor.grading.uploads import read_uploads
from tutor.problem.refusal import Refusal
from tutor.questions.cores import on_all_cores
from tutor.render.disk import write_whole
from tutor.render.export import EXTENSIONS, Export, Format, check_format, render
from tutor.render.saving import check_replaceable, save

from .shown import Shown
from .solving import Watch


class _Result(NamedTuple):
    row: Row
    notes: list[Note]
    slips: list[tuple[int, str]]
    page: tuple[Path, Export] | None


class PaperMarks(Shown):
    """A marked class. `students` have their marks, and `notes` are what needs a person.

    `gradebook`, `feedback` and `report` are where it was written, and `advice` is on that writing.
    """

    def __init__(
        self, paper: PaperFolder, results: list[_Result], notes: list[Note], folder: Path, end: str
    ) -> None:
        rows, columns = [r.row for r in results], [*(f"q{n}" for n in paper.questions), TOTAL]
        slips = commonest([slip for result in results for slip in result.slips])
        notes = notes + [note for result in results for note in result.notes]
        self.students: list[dict[str, Any]] = [
            {"id": row["id"], "name": row["name"]} | {c: number_in(row[c]) for c in columns}
            for row in rows
        ]
        self.notes = [note._asdict() for note in notes]
        self.slips = [slip._asdict() for slip in slips]
        data = {"students": self.students, "notes": self.notes, "slips": self.slips}
        super().__init__(summary(paper, rows, notes, slips), data.copy)
        self.gradebook, self.feedback = folder / "gradebook.csv", folder / "feedback"
        self.report = folder / f"report{end}"
        self.advice: list[str] = []


def mark(
    paper: str | Path,
    submissions: str | Path | Sequence[str | Path],
    folder: str | Path | None = None,
    *,
    format: Format = "html",
    force: bool = False,
    watch: Watch = lambda done, total: None,
) -> PaperMarks:
    """Write a gradebook and feedback into `folder`, by default `marks` in the paper's folder."""
    read, out = PaperFolder(Path(paper)), Path(folder or Path(paper) / "marks")
    if out.suffix.lower() in (".csv", ".xlsx", ".html", ".pdf"):
        fix = f"Give a folder, as in `-o {out.with_suffix('')}`."
        raise Refusal("the marks are several files, and `-o` names the folder for them.", fix)
    check_format(format)
    end = EXTENSIONS[format][0]
    sources = [submissions] if isinstance(submissions, str | Path) else submissions
    own = [read.staff, out / "feedback", out / "gradebook.csv", *out.glob("report.*")]
    scripts, notes = sort_scripts(read, read_uploads(list(map(Path, sources)), own))
    book = Gradebook(out / "gradebook.csv", read, [script.candidate for script in scripts])
    for id in filter(None, (row.get("id") for row in book.others)):
        notes.append(Note("gradebook", id, None, "Not in this class. The row is kept as it is."))

    def marked(script: Script) -> _Result:
        old = book.rows.get(script.candidate.id, {})
        outcomes, row = mark_script(read, script, old)
        slips = [(outcome.number, slip) for outcome in outcomes for slip in outcome.slips]
        # Copied numbers are wrong everywhere, and would hide what the class misunderstood.
        apart = {note.question for note in script.notes if note.kind == "other"}
        slips = [slip for slip in slips if slip[0] not in apart]
        path = out / "feedback" / f"{script.candidate.page}{end}"
        is_earlier = not script.files and any(note.kind == "earlier" for note in script.notes)
        if is_earlier and path.exists() and row[TOTAL] == old.get(TOTAL):
            return _Result(row, script.notes, slips, None)
        page = render(feedback(read, script, outcomes, row), format, path)
        return _Result(row, script.notes, slips, (path, page))

    results: list[_Result] = []
    with on_all_cores(marked, scripts, batch=5) as done:
        for result in done:
            results.append(result)
            watch(len(results), len(scripts))
    marks = PaperMarks(read, results, notes, out, end)
    # Excel reads a CSV file as UTF-8 only if it starts with the mark that this encoding adds.
    write_whole({marks.gradebook: book.as_csv([r.row for r in results]).encode("utf-8-sig")})
    report = marks.report, render(marks.document, format, marks.report, marks.data)
    marks.advice = _save_pages([report, *(r.page for r in results if r.page)], force)
    return marks


def _save_pages(pages: list[tuple[Path, Export]], force: bool) -> list[str]:
    """One that somebody has changed is left alone, and does not stop the rest."""
    advice, free = [note for _, made in pages for note in made.notes], []
    for path, made in pages:
        try:
            check_replaceable(path, force)
            free.append((path, made))
        except Refusal:
            advice.append(f"{path} has been changed, so it is left as it is. --force replaces it.")
    save(free, force)
    return list(dict.fromkeys(advice))
