"""The examiner's report: the first slip, every step's verdict, what was left out, and the score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tutor.marking.engine.marks import Mark, Marking, by_entry
from tutor.problem.refusal import quoted
from tutor.working.formula import given
from tutor.working.prose import Role, Text, counted, listed, say
from tutor.working.sheet import Filed
from tutor.working.trace import Document, section

from .feedback import Spot, explained, spots
from .wording import entry_name, step_name

# Wrong cells of one table that are explained; the rest are only named.
MOST_EXPLAINED = 3
MOST_LISTED = 12


def report(marking: Marking) -> Document:
    entries = by_entry([mark for mark in marking.marks if not mark.unread])
    first = next((spot for marks in entries for spot in spots(marks) if spot.wrong), None)
    steps = []
    if first:
        steps.append(section(f"First slip · {_title(first)}", *explained(first, indent=0)))
    if entries:
        entries.sort(key=lambda marks: not (filed := _filed(marks[0])) or not filed.path)
        steps.append(section("Step by step", *_verdicts(entries, first)))
    if unread := [mark for mark in marking.marks if mark.unread]:
        steps.append(section("Could not be read", *unread_lines(unread)))
    if marking.left_out:
        steps.append(section("Left out", *_left_out(marking)))
    notes = [say("Note: #", note, role="note") for note in marking.notes]
    notes += [say(_CUT_SHORT, role="note")] if marking.cut_short else []
    notes += [
        say("Not marked: #", quoted(line), role="note") for line in marking.remarks[:MOST_LISTED]
    ]
    notes += marking.exercise.reading_notes
    closing = list(_score(marking))
    return Document(marking.exercise.title, (), steps, closing, notes, verdict="Score")


_CARRIED = "Right on your own figures, so it scores."
_CUT_SHORT = (
    "This problem has too many ties to try every way of breaking them, so the search was cut "
    "short. Write down your choice at each tie, and it will be followed."
)


def unread_lines(marks: Sequence[Mark]) -> Iterator[Text]:
    for mark in marks[:MOST_LISTED]:
        yield say("#: #", mark.at, mark.remark, role="bullet")
    if rest := marks[MOST_LISTED:]:
        yield say("… and #.", counted(len(rest), "more entry", "more entries"))


def _filed(mark: Mark) -> Filed | None:
    """The mark's entry, under `answer` if that is where the student put it."""
    if mark.seen is None:
        return None
    filed = mark.seen.filed
    return filed._replace(path=()) if mark.seen.held.claim.final else filed


def _title(spot: Spot) -> str:
    filed = _filed(spot.marks[0])
    if filed is None:
        return spot.marks[0].at
    return _named(step_name(filed), entry_name(filed) + (f" ({spot.name})" if spot.name else ""))


def _named(step: str, words: str) -> str:
    return f"{step}: {words}" if step else words


def _verdicts(entries: list[list[Mark]], first: Spot | None) -> Iterator[Text]:
    """Entries of one step that have the same thing to be said of them share a line."""
    said = (line for marks in entries for line in _lines(marks, first))
    for shared, run in groupby(said, lambda line: line[:3] if isinstance(line, _Line) else None):
        lines = list(run)
        if shared is None:
            yield from (line for line in lines if isinstance(line, Text))
            continue
        step, role, remark = shared
        names = ", ".join(line.name for line in lines if isinstance(line, _Line))
        yield say("#. #" if remark else "#", _named(step, names), remark, role=role)


class _Line(NamedTuple):
    step: str
    role: Role
    remark: str
    name: str


def _lines(marks: list[Mark], first: Spot | None) -> Iterator[_Line | Text]:
    filed, parts = _filed(marks[0]), spots(marks)
    if filed is None and marks[0].verdict == "right":
        yield _Line("Answer", "right", "", marks[0].at.partition("/")[2])
    said = Counter(_said(spot) for spot in parts if not spot.wrong)
    for (role, words), count in sorted(said.items(), reverse=True) if filed else ():
        assert filed is not None
        share = f" {count}/{len(parts)}" * (len(parts) > 1)
        yield _Line(step_name(filed), role, words, entry_name(filed) + share)
    yield from _slips([spot for spot in parts if spot.wrong], first)


def _said(spot: Spot) -> tuple[Role, str]:
    """The sign and the words for marks of which none is wrong."""
    mark = max(spot.marks, key=lambda mark: (mark.verdict == "carried", mark.remark))
    if mark.unearned:
        return "wrong", mark.remark
    return mark.verdict, mark.remark or _CARRIED * (mark.verdict == "carried")


def _slips(wrong: list[Spot], first: Spot | None) -> Iterator[Text]:
    by_mistake: dict[str | None, list[Spot]] = {}
    for spot in wrong:
        by_mistake.setdefault(spot.wrong[0].slip, []).append(spot)
    for name, alike in by_mistake.items():
        most = 1 if name else MOST_EXPLAINED
        for spot in alike[:most]:
            is_first = first is not None and spot.marks[0] is first.marks[0]
            yield say("##", _title(spot), ": the first slip, above." * is_first, role="wrong")
            if not is_first:
                yield from explained(spot)
            if spot.wrong[0].repeated:
                yield say("It is the same slip as before, so it costs nothing more.", indent=1)
        if rest := [f"({spot.name})" if "," in spot.name else spot.name for spot in alike[most:]]:
            yield say(
                "The same slip is in #." if name else "Also wrong: #.", listed(rest), indent=1
            )


def _left_out(marking: Marking) -> Iterator[Text]:
    def words(filed: Filed, blank: float) -> str:
        return entry_name(filed) + " (in part)" * (blank < 1)

    lines = [
        _named(step, ", ".join(words(*pair) for pair in together))
        for step, together in groupby(marking.left_out, lambda pair: step_name(pair[0]))
    ]
    if len(lines) > 10:
        lines[6:-1] = [f"… and {len(lines) - 7:,} more steps"]
    yield from (say("#", line, role="bullet") for line in lines)


def score_line(score: float, out_of: float) -> Text:
    percent = str(int(100 * score / out_of + 1e-9) if out_of else 0)
    return say("# out of # (#%).", given(score), given(out_of), percent)


def _score(marking: Marking) -> Iterator[Text]:
    yield score_line(marking.score, marking.out_of)
    read = [mark for mark in marking.marks if not mark.unread]
    slips = sum(bool(spot.wrong) for marks in by_entry(read) for spot in spots(marks))
    unread = len(marking.marks) - len(read)
    if not marking.marks:
        yield say("Nothing was filled in.")
    elif slips:
        yield say("# wrong.", counted(slips, "entry is", "entries are"))
    elif not unread:
        yield say("Full marks." if marking.share > 1 - 1e-9 else "Nothing that you wrote is wrong.")
    if unread:
        yield say("# could not be read, and may be right.", counted(unread, "entry", "entries"))
    if marking.marks and marking.left_out:
        yield say("What was left out is not wrong, but earns nothing.")
