"""The lines of an answer file to fill in, or the same with the model answers."""

import textwrap
from collections.abc import Iterator, Sequence

from tutor.marking.answers.claims import axes_of, is_mirrored
from tutor.marking.answers.file import quoted
from tutor.marking.engine.runs import EntryPath, Runs
from tutor.marking.engine.scheme import Task, tasks
from tutor.methods.exercise import Exercise
from tutor.working.sheet import Filed

from .model import along, form, heads, is_listed, model, typed_names

# A part indents its lines by two more.
WIDTH = 78
# A blank table of more rows than this is described, not listed.
MOST_ROWS = 60


def entry_lines(exercise: Exercise, filled: bool, depth: int = 0) -> list[str]:
    """Each entry that is asked for, under `depth` keys of the question's own."""
    records = Runs(exercise).usual.records
    asked = list(tasks(records)) if filled else _without_clues(records)
    asked.sort(key=lambda task: not task.filed.path)
    lines: list[str] = []
    above: EntryPath = ()
    for task, after in zip(asked, [*asked[1:], None]):
        filed = task.filed
        *step, _ = filed.place
        lines += [""] if tuple(step[:1]) != above[:1] or not step else []
        lines += _headings(above, step)
        lines += _filled(task) if filled else _blank(task)
        lines += ["", *comment(filed.entry.go_on, 0)] if filed.entry.go_on and not filled else []
        above = tuple(step)
        if filed.open_ended and not filled and (not after or after.filed.step != filed.step):
            lines += _go_on(filed) if not after or not after.filed.open_ended else []
    return [line and "  " * depth + line for line in lines]


def _without_clues(records: Sequence[Filed]) -> list[Task]:
    """Only the first of a series whose length is part of the answer, and moot entries too."""
    cells = {task.filed.place: task.cells for task in tasks(records)}
    return [
        Task(filed, cells.get(filed.place, []))
        for filed in records
        if filed.open_ended <= 1
        and (filed.place in cells or (filed.place and filed.entry.moot and filed.entry.marks))
    ]


def _headings(above: EntryPath, step: list[str]) -> Iterator[str]:
    for depth, key in enumerate(step):
        if above[: depth + 1] != tuple(step[: depth + 1]):
            yield f"{'  ' * depth}{quoted(key)}:"


def _go_on(filed: Filed) -> list[str]:
    series = next((key for key in reversed(filed.step) if key.endswith(" 1")), "")
    words = f"Copy the block above for `{series[:-1]}2` and so on, as far as you need."
    return ["", *comment(words, 0)] if series else []


def _filled(task: Task) -> Iterator[str]:
    entry, cells = task.filed.entry, task.cells
    indent = "  " * (len(task.filed.place) - 1)
    key, whole = f"{indent}{quoted(task.filed.place[-1])}:", model(entry, cells)
    if len(key) + len(whole) < WIDTH or not axes_of(entry):
        yield f"{key} {whole}"
        return
    yield key
    names = typed_names(axes_of(entry)[0])
    for row, inner in along(cells, 0):
        yield f"{indent}  {quoted(names[row])}: {model(entry, inner, 1)}"


def _blank(task: Task) -> Iterator[str]:
    entry, depth = task.filed.entry, len(task.filed.place) - 1
    axes, rows = axes_of(entry), along(task.cells, 0) if axes_of(entry) and task.cells else []
    by_row = bool(axes) and not axes[0].secret and 0 < len(rows) <= MOST_ROWS
    by_row = by_row and (not axes[0].listed or (len(axes) > 1 and len(rows) > 1))
    ask = entry.ask or task.filed.place[-1]
    what = f"{ask[0].upper()}{ask[1:]}."
    how = f"{'Each' if by_row else 'Form'}: {_shape(task, int(by_row))}"
    together = comment(f"{what} {how}", depth)
    yield from together if len(together) == 1 else [*comment(what, depth), *comment(how, depth)]
    yield f"{'  ' * depth}{quoted(task.filed.place[-1])}:"
    if by_row:
        axis, names = axes[0], typed_names(axes[0])
        for row, _ in rows:
            differs = names is axis.names and axis.label(row) != names[row]
            aside = f"   # {axis.label(row)}" * differs
            yield f"{'  ' * depth}  {quoted(names[row])}:{aside}"


def _shape(task: Task, depth: int) -> str:
    """How to type what lies under the first `depth` axes."""
    entry = task.filed.entry
    axes = axes_of(entry)
    if depth == len(axes):
        return form(entry, in_file=True)
    axis, inner = axes[depth], _shape(task, depth + 1)
    if len(axis.names) == 1 and axis.listed:
        return inner
    if depth and is_mirrored(entry):
        return "a list, its row of the lower triangle"
    places = {cell[depth] for cell in task.cells}
    if len(places) == 1 < len(axis.names) and not axis.secret:
        return f"{{{typed_names(axis)[min(places)]}: {inner}}}"
    if axis.secret or not is_listed(entry, depth, places):
        return f"{{name: {inner}, ...}}"
    return f"[{heads(axis)}]" + ("" if inner == "a number" else f", each {inner}")


def comment(text: str, depth: int) -> list[str]:
    lead = "  " * depth + "# "
    text = "".join(c if c.isprintable() else " " for c in text)
    return textwrap.wrap(text, WIDTH, initial_indent=lead, subsequent_indent=lead)
