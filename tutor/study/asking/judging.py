"""What is said of an answer at the prompt, and what it earns when it is typed again."""

from collections.abc import Sequence

from tutor.marking.engine.marks import Mark
from tutor.marking.reports.feedback import explained, nudge, spots
from tutor.marking.reports.prompts import Prompt, columns_of, numbers_in
from tutor.problem.nodes import as_text
from tutor.working.entries import Number, Numbers, Position
from tutor.working.prose import Text, listed, say


def by_cell(marks: Sequence[Mark], prompt: Prompt) -> dict[Position, Mark]:
    claims = ((mark, mark.seen) for mark in marks if mark.seen)
    return {
        seen.held.claim.position: mark
        for mark, seen in claims
        if seen.filed.place == prompt.filed.place and seen.held.claim.position in prompt.cells
    }


def wrong_cells(marks: dict[Position, Mark]) -> list[Position]:
    return [cell for cell, mark in marks.items() if mark.verdict == "wrong"]


def invitation(prompt: Prompt, marks: dict[Position, Mark], may_mend: bool) -> list[Text]:
    """Which values are wrong, and nothing of what they should be."""
    wrong, names = wrong_cells(marks), dict(zip(prompt.cells, columns_of(prompt)))
    which = [f"{marks[cell].given} for {names[cell]}" for cell in wrong if prompt.cells[1:]]
    first = say("Not right: #.", listed(which)) if which else say("Not right.")
    typo = say(", or `<` if that was a typo" * may_mend)
    how = say("Try again for half marks#. Enter shows the answer.", typo, role="note")
    return [first._replace(role="wrong"), *nudge(marks[wrong[0]]), how]


def completed(text: str, prompt: Prompt, marks: dict[Position, Mark]) -> str:
    """A second try may give only the values that were wrong."""
    if prompt.fits(text) or not prompt.cells[1:]:
        return text
    wrong = wrong_cells(marks)
    values = [text] if len(wrong) == 1 else [as_text(value) for value in numbers_in(text)]
    if len(values) != len(wrong):
        return text
    row = {cell: mark.given for cell, mark in marks.items()} | dict(zip(wrong, values))
    whole = ", ".join(row.get(cell, "?") for cell in prompt.cells)
    return whole if prompt.fits(whole) else text


def feedback(marks: list[Mark], followed: bool) -> list[Text]:
    wrong = [spot for spot in spots(marks) if spot.wrong]
    if not wrong:
        remark = next((mark.remark for mark in marks if mark.remark), "")
        words = remark or "That follows from your own figures, so it scores."
        return [say("#", words, role="carried" if all(m.earns for m in marks) else "note")]
    told: list[Text] = []
    for n, spot in enumerate(wrong):
        is_new = n == 0 or spot.wrong[0].mistake is not wrong[n - 1].wrong[0].mistake
        first, *rest = explained(spot, sentence=is_new)
        name = f"{spot.name}: " if spot.name and len(marks) > len(spot.marks) else ""
        told += [say("##", name, first, role="wrong"), *(text._replace(indent=0) for text in rest)]
    seen = marks[0].seen
    if followed and seen and not isinstance(seen.filed.entry, Numbers | Number):
        told.append(say("Go on from your own answer: what follows from it scores.", role="note"))
    return told
