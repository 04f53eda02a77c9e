"""How a prompt is put: its introduction, its hints, and the table so far."""

from collections.abc import Sequence
from contextlib import suppress
from math import isclose
from numbers import Real
from typing import Any

from tutor.marking.answers.claims import axes_of
from tutor.marking.engine.following import Following, Seen
from tutor.marking.engine.runs import EntryPath, Script
from tutor.marking.engine.scheme import Task, cells_of
from tutor.marking.reports.model import form
from tutor.marking.reports.prompts import Prompt, columns_of, given_cells
from tutor.marking.reports.wording import cell_name, entry_name, reasons, shown, step_name
from tutor.methods.exercise import Exercise
from tutor.render.spelling import plain
from tutor.working.blocks import Block, Cell, Column, Lines, Table, lines, posed_tables
from tutor.working.entries import Clusters, Entry, Groups, Numbers, Points, Position, Reason
from tutor.working.formula import Chain, Digits, Num, formula, joined, math
from tutor.working.prose import Text, phrase, say
from tutor.working.sheet import Filed
from tutor.working.view import HAND_SIZE, View
from tutor.working.worked_sheet import WorkedSheet

MOST_HINTED = 3


def introduction(prompt: Prompt) -> Text:
    entry = prompt.filed.entry
    ask = entry.ask or entry_name(prompt.filed)
    columns = columns_of(prompt._replace(cells=max(_rows(prompt), key=len)))
    if isinstance(entry, Numbers) and entry.mirrored:
        how = "Type each row of the lower triangle on one line."
    elif len(columns) > 1:
        how = "Each row: " if prompt.row is not None else "On one line: "
        how += ", ".join(columns) + "."
    else:
        how = "" if form(entry) == "a number" else f"Type {form(entry)}."
    verb = "Say" if ask.startswith(("whether", "which", "how", "what", "where")) else "Give"
    return say("# #. #", verb, ask, how)


def _rows(prompt: Prompt) -> list[list[Position]]:
    cells = prompt.task.cells
    if prompt.row is None:
        return [cells]
    return [[cell for cell in cells if cell[0] == row] for row in {cell[0] for cell in cells}]


def label(prompt: Prompt) -> str:
    """What stands before the cursor. The rows of one table are padded alike."""
    if prompt.row is None:
        return entry_name(prompt.filed)
    entry = prompt.filed.entry
    axis = axes_of(entry)[0]
    name = axis.label(prompt.row)
    name = name.ljust(max(len(axis.label(cell[0])) for cell in prompt.task.cells))
    if isinstance(entry, Numbers) and entry.mirrored:
        columns = columns_of(prompt)
        name += " to " + (
            ", ".join(columns) if len(columns) < 4 else f"{columns[0]} ... {columns[-1]}"
        )
    return name


def hints(prompt: Prompt) -> list[list[Block]]:
    """The formula, then the numbers put in, then the value. The last one gives the answer away."""
    entry, cells = prompt.filed.entry, prompt.cells
    rows = [(0,)] if isinstance(entry, Clusters) else cells[:MOST_HINTED]
    worked = reasons(entry, rows)
    begun = [start for reason in worked if (start := _numbers_put_in(reason))]
    if isinstance(entry, Clusters):
        begun, worked = [say("For a start: #", reason) for reason in worked], []
    values = [shown(entry, entry.value[cell] if cell else entry.value) for cell in cells]
    stages: list[list[Reason]] = [[entry.rule] if entry.rule else [], begun]
    stages.append([*worked, say("So it is #.", joined(", ", values, most=50))])
    return [[lines(*stage)] for stage in stages if stage]


def _numbers_put_in(reason: Reason) -> Reason | None:
    if isinstance(reason, Chain) and len(reason.items) > 2:
        return Chain((*reason.items[:2], math("?")))
    return None


def is_own(filed: Filed, run: Following) -> bool:
    """False for a choice of points that the run made itself, for want of a usable one."""
    if not isinstance(filed.entry, Points | Groups | Clusters) or filed.place in run.forced:
        return True
    held = [seen.held for seen in run.seen.values() if seen.filed.place == filed.place]
    return bool(held) and all(cell.agrees for cell in held)


def answered(prompts: Sequence[Prompt], run: Following) -> dict[str, str]:
    """What was typed for each entry, by its name."""
    given: dict[str, list[str]] = {}
    for prompt in prompts:
        if typed := ", ".join(filter(None, prompt.typed(run))):
            name = ": ".join(filter(None, [step_name(prompt.filed), entry_name(prompt.filed)]))
            row = "" if prompt.row is None else f"{label(prompt).strip()}: "
            given.setdefault(name, []).append(row + typed)
    return {name: "; ".join(typed) for name, typed in given.items()}


def recap(prompts: Sequence[Prompt], run: Following, part: str) -> list[Block]:
    """What has been answered, since the next entries are worked out from it."""
    rows = [(phrase(name), phrase(typed)) for name, typed in answered(prompts, run).items()]
    return [say("#Your answers so far:", part), Lines(rows)] if rows else []


def with_wrong_marked(tables: Sequence[Table], wrong: Sequence[Seen]) -> list[Block]:
    """A method's table does not say which entry a figure is, so it is found by value and row."""
    blocks: list[Block] = []
    for table in tables:
        rows, found = table.cells(), []
        for seen in wrong:
            if at := _cell_showing(rows, seen):
                rows[at[0]][at[1]] = rows[at[0]][at[1]]._replace(mark="box")
                found.append(cell_name(seen.filed.entry, seen.held.claim.position))
        words = "Wrong, and kept as you gave it, in [ ]: #. Go on from your own figures."
        blocks += [table._replace(rows=rows)]
        blocks += [say(words, "; ".join(found), role="wrong")] if found else []
    return blocks


def _cell_showing(rows: list[list[Cell]], seen: Seen) -> tuple[int, int] | None:
    claim, axes = seen.held.claim, axes_of(seen.filed.entry)

    def shows(content: Any) -> bool:
        if isinstance(content, Digits):
            return content.text == claim.text
        value = content.value if isinstance(content, Num) else content
        return isinstance(value, Real) and isclose(value, claim.value.value)

    name = axes[0].label(claim.position[0])
    own = [n for n, row in enumerate(rows) if _is_headed(row, name)]
    found = [
        (n, m) for n in own or range(len(rows)) for m, c in enumerate(rows[n]) if shows(c.content)
    ]
    if found[1:] and own and axes[1:]:
        column = len(rows[0]) - len(axes[1].names) + claim.position[1]
        found = [at for at in found if at[1] == column]
    return found[0] if len(found) == 1 else None


def _is_headed(row: list[Cell], name: str) -> bool:
    head = row[0].content
    return f"{plain(head if isinstance(head, Text) else formula(head))} ".startswith(f"{name} ")


def is_sampled(task: Task) -> bool:
    return len(task.cells) < len(cells_of(task.filed.entry))


def table_so_far(task: Task, run: Following) -> list[Table]:
    """The student's own figures, with those that are not asked for filled in."""
    entry, given = task.filed.entry, given_cells(run, task.filed)
    if not isinstance(entry, Numbers) or len(entry.axes) not in (1, 2):
        return []
    asked, every = set(task.cells), set(cells_of(entry))

    def figure(cell: Position) -> Any:
        if cell in given:
            return Digits(given[cell])
        return Digits("?") if cell in asked else entry.value[cell] if cell in every else ""

    rows, *rest = entry.axes
    places = sorted({cell[1:] for cell in every})
    heads = [rest[0].label(place[0]) if rest else entry_name(task.filed) for place in places]
    numbers = sorted({cell[0] for cell in every})
    body = [[rows.label(n), *(figure((n, *at)) for at in places)] for n in numbers[:HAND_SIZE]]
    return [Table([Column(), *map(Column, heads)], body, left_out=len(numbers) - len(body))]


class _StudentsSheet(WorkedSheet):
    """The working as it is on the student's own path."""

    def __init__(self, run: Following) -> None:
        super().__init__(View(plots=False))
        self.script = Script(run.ties, run.forced)
        self.filed: dict[EntryPath, Entry[Any]] = {}

    def hand_back(self, filed: Filed) -> Any:
        filed.entry.value = self.script.decide(filed)
        self.filed[filed.place] = filed.entry
        return super().hand_back(filed)


def tables_to_decide_from(prompt: Prompt, exercise: Exercise, run: Following) -> list[Table]:
    """What the working shows before a decision, without its marks."""
    if not prompt.filed.entry.predict and not isinstance(prompt.filed.entry, Clusters):
        return []
    sheet = _StudentsSheet(run)
    # Nothing is shown from a slip that the working cannot go on from.
    with suppress(Exception):
        exercise.run(sheet)
    entry = sheet.filed.get(prompt.filed.place)
    steps = (inner for step in sheet.steps for inner in step.walk() if entry in inner.entries)
    return [table for step in steps for table in posed_tables(step.blocks)]
