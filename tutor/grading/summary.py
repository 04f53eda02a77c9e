"""What the lecturer is told: the marks in brief, what needs a person, and the commonest slips."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from tutor.questions.register import MOST_SLIPS
from tutor.working.blocks import Column, Table
from tutor.working.prose import Text, counted, listed, say
from tutor.working.trace import Document, section

from .gradebook import TOTAL, Row, number_in
from .paper_folder import PaperFolder
from .scripts import Kind, Note

# Each heading, and the advice under it.
_SECTIONS: dict[Kind, tuple[str, str]] = {
    "missing": ("Missing", ""),
    "late": ("Late", "No marks were taken off."),
    "earlier": (
        "Not among these submissions",
        "Their marks stand. To see what still needs reading, give all the submissions together.",
    ),
    "unplaced": ("Whose are these?", "To have one marked, put it in a folder named by the id."),
    "unmarked": ("Not marked", "Put the files right, or enter the marks in the gradebook."),
    "unread": ("Entries to read by hand", "They earned nothing, and may be right."),
    "written": ("Written answers to read", "Each is on the student's feedback page."),
    "other": (
        "Work that fits another variant",
        "It was marked on the student's own numbers. A mix-up of sheets can cause this too.",
    ),
    "gradebook": ("To check in the gradebook", ""),
}


class Slip(NamedTuple):
    question: int
    slip: str
    students: int


def commonest(slips: Sequence[tuple[int, str]]) -> list[Slip]:
    return [Slip(*slip, count) for slip, count in Counter(slips).most_common()]


def summary(
    paper: PaperFolder, rows: Sequence[Row], notes: Sequence[Note], slips: Sequence[Slip]
) -> Document:
    columns = [Column("Question"), Column("Marked"), Column("Mean"), Column("Out of")]
    means = []
    for number, out_of in paper.out_of.items():
        marks = [mark for row in rows if (mark := number_in(row[f"q{number}"])) is not None]
        means.append([f"q{number}", len(marks), round(fmean(marks), 1) if marks else "", out_of])
    steps = [section("Marks", Table(columns, means))]
    if slips:
        table = [[f"q{number}", *rest] for number, *rest in slips[:MOST_SLIPS]]
        heads = [Column("Question"), Column("Mistake"), Column("Students")]
        steps.append(section("Commonest mistakes", Table(heads, table)))
    for kind, (title, advice) in _SECTIONS.items():
        if lines := list(_lines([note for note in notes if note.kind == kind], len(means))):
            steps.append(section(title, *[say(advice)] * bool(advice), *lines))
    marked = [row for row in rows if any(row[f"q{number}"] for number in paper.out_of)]
    closing = [say("Marked # of #.", str(len(marked)), counted(len(rows), "student"))]
    if marked:
        mean = round(fmean(number_in(row[TOTAL]) or 0 for row in marked), 1)
        closing.append(say("Their mean is # out of #.", mean, sum(paper.out_of.values())))
    return Document("The class's marks", (), steps, closing, verdict="Class")


def _lines(notes: Sequence[Note], questions: int) -> Iterator[Text]:
    """Students of whom the same is said share a line."""
    asked: dict[tuple[str, str], list[str]] = defaultdict(list)
    for _, id, number, words in notes:
        asked[id, words] += [f"q{number}"] * bool(number)
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (id, words), numbers in asked.items():
        where = "every question" if len(numbers) == questions > 1 else ", ".join(numbers)
        alike[where, words] += [id] * bool(id)
    for (where, words), ids in alike.items():
        who = say("##: ", listed(ids, most=len(ids)), f" ({where})" * bool(where)) if ids else ""
        yield say("##", who, words, role="bullet")
