"""What marking needs from the folder that `tutor paper` wrote."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from tutor.papers.handouts import CLASS, STAFF
from tutor.problem.files import read_text
from tutor.problem.refusal import Refusal
from tutor.problem.source import open_source
from tutor.questions.question import Question
from tutor.questions.reading import read_question
from tutor.render.spreadsheet import safe_csv


class Candidate(NamedTuple):
    """`variant` is the folder that has their problems, and `page` names their feedback."""

    id: str
    name: str
    variant: str
    page: str


class PaperFolder:
    """A paper of numbered variants has no `candidates`."""

    def __init__(self, folder: Path) -> None:
        self.staff = folder / STAFF if (folder / STAFF).is_dir() else folder
        self.candidates = _class_list(self.staff / CLASS)
        self.variants = [candidate.variant for candidate in self.candidates] or sorted(
            path.parent.name for path in self.staff.glob("variant-*/problem-1.yaml")
        )
        first = next((v for v in self.variants if (self.staff / v).is_dir()), "")
        count = len(list((self.staff / first).glob("problem-*.yaml"))) if first else 0
        if not count:
            fix = f"Give the folder that `tutor paper` wrote, which has `{STAFF}` in it."
            raise Refusal(f"there is no paper in `{folder}`.", fix)
        self.questions = {n: self.question(first, n) for n in range(1, count + 1)}
        self.out_of = {n: question.marks or 0.0 for n, question in self.questions.items()}

    def question(self, variant: str, number: int) -> Question:
        return read_question(open_source(self.staff / variant / f"problem-{number}.yaml"))

    def model_answers(self, variant: str, number: int) -> str:
        path = self.staff / variant / f"model-answers-{number}.yaml"
        return path.read_text("utf-8", "replace") if path.is_file() else ""


def _class_list(path: Path) -> list[Candidate]:
    rows = list(csv.DictReader(io.StringIO(read_text(path)), restval="")) if path.is_file() else []
    if any(not row.get("id") or not _is_one_name(row.get("folder", "")) for row in rows):
        fix = "It needs the columns `id,name,folder`, as `tutor paper` wrote them."
        raise Refusal(f"`{path}` does not give an id and a folder in each row.", fix)
    return [
        Candidate(_as_typed(r["id"]), _as_typed(r.get("name", "")), r["folder"], r["folder"])
        for r in rows
    ]


def _as_typed(cell: str) -> str:
    """Without the `'` that `safe_csv` puts before a formula. The name 't Hart keeps its own."""
    rest = cell.removeprefix("'")
    return rest if safe_csv([[rest]]) == safe_csv([[cell]]) else cell


def _is_one_name(folder: str) -> bool:
    return folder not in ("", "..") and Path(folder).name == folder
