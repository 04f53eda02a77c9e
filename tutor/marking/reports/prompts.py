"""A problem as a series of prompts: a row of a table, or a whole decision, at a time."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.file import NOWHERE, Answers
from tutor.marking.answers.lookup import Misfit
from tutor.marking.answers.written import written
from tutor.marking.engine.following import Following
from tutor.marking.engine.scheme import Task, tasks
from tutor.marking.reports.guess import claims_in
from tutor.problem import nodes
from tutor.problem.nodes import Mapping, Node, Scalar, as_text
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal
from tutor.working.entries import Numbers, Position
from tutor.working.prose import counted
from tutor.working.sheet import Filed

from .model import along, is_listed, typed_names
from .wording import cell_name, entry_name


class Prompt(NamedTuple):
    """Some `cells` of a task. They are one `row` of its entry, or else the whole of it."""

    task: Task
    cells: list[Position]
    row: int | None = None

    @property
    def filed(self) -> Filed:
        return self.task.filed

    @property
    def path(self) -> tuple[str, ...]:
        """Where its answer goes in a file."""
        rows = [] if self.row is None else [axes_of(self.filed.entry)[0].names[self.row]]
        return (*self.filed.place, *rows)

    def typed(self, run: Following) -> list[str]:
        """What the student has given for each of the cells."""
        given = given_cells(run, self.filed)
        return [given.get(cell, "") for cell in self.cells]

    def file(self, text: str, answers: Answers) -> None:
        """Put what was typed among the answers, or raise `Misfit` to say what is amiss with it."""
        entry, node = self.filed.entry, self._node(text)
        row = Mapping([(Scalar(self.path[-1], NOWHERE), node)], NOWHERE)
        claims_in(entry, node if self.row is None else row)
        answers.put(self.path, node)

    def _node(self, text: str) -> Node:
        entry, depth = self.filed.entry, int(self.row is not None)
        axes = axes_of(entry)[depth:]
        if not axes:
            return Scalar(text, NOWHERE)
        is_one = len(self.cells) == 1 and (written(text) or not isinstance(entry, Numbers))
        values = [Scalar(text, NOWHERE)] if is_one else numbers_in(text)
        if len(values) != len(self.cells):
            raise Misfit(f"Type {counted(len(self.cells), 'value')} here; that is {len(values)}.")
        return _nested(self, self.cells, iter(values), depth)

    def fits(self, text: str) -> bool:
        try:
            self.file(text, Answers())
        except Misfit:
            return False
        return True


def spread(text: str, rows: Sequence[Prompt]) -> list[tuple[Prompt, str]]:
    """The rest of a table may be typed on one line: a column, or rows with `;` between them."""
    # In a column, `1 -3` is two values and not a sum.
    is_signed = len(rows[0].cells) == 1 and re.fullmatch(r"[-−]?[\d.]\S*( +[-−][\d.]\S*)+", text)
    if not rows[1:] or (rows[0].fits(text) and not is_signed):
        return [(rows[0], text)]
    parts = [part.strip() for part in text.split(";")]
    if len(parts) == 1 and all(len(row.cells) == 1 for row in rows):
        parts = [as_text(value) for value in numbers_in(text)]
    if len(parts) == len(rows):
        return list(zip(rows, parts))
    if parts[1:] and all(map(rows[0].fits, parts)):
        unit = "value" if len(rows[0].cells) == 1 else "row"
        raise Misfit(f"Type one {unit}, or all {len(rows)} that are left; that is {len(parts)}.")
    return [(rows[0], text)]


def as_before(prompt: Prompt, run: Following) -> str:
    """What `same` stands for: the student's own answer, when this was last asked."""
    name, last = entry_name(prompt.filed), {}
    for filed in takewhile(lambda filed: filed.place != prompt.filed.place, run.tape.records):
        if entry_name(filed) == name and type(filed.entry) is type(prompt.filed.entry):
            given = given_cells(run, filed)
            last = {cell_name(filed.entry, cell): text for cell, text in given.items()}
    typed = [last.get(cell_name(prompt.filed.entry, cell), "") for cell in prompt.cells]
    if not all(typed):
        raise Misfit("`same` repeats your answer from the step before, and there is none here.")
    return ", ".join(typed)


def numbers_in(text: str) -> list[Node]:
    """The values on a line, however they are bracketed."""

    def flat(node: Node) -> Iterator[Node]:
        if isinstance(node, Scalar):
            yield node
        else:
            inner = [value for _, value in node.pairs] if isinstance(node, Mapping) else node.items
            for item in inner:
                yield from flat(item)

    try:
        return [value for item in items(Scalar(text, NOWHERE)) for value in flat(item)]
    except Refusal as refusal:
        raise Misfit(refusal.reason) from None


def _nested(prompt: Prompt, cells: Sequence[Position], values: Iterator[Node], depth: int) -> Node:
    entry = prompt.filed.entry
    if depth == len(axes_of(entry)):
        return next(values)
    parts = {n: _nested(prompt, inner, values, depth + 1) for n, inner in along(cells, depth)}
    if is_listed(entry, depth, parts):
        return nodes.Sequence(list(parts.values()), NOWHERE)
    names = axes_of(entry)[depth].names
    return Mapping([(Scalar(names[n], NOWHERE), node) for n, node in parts.items()], NOWHERE)


def prompts(run: Following, few: bool) -> list[Prompt]:
    """Those of the path that the student has taken so far."""
    found = []
    for task in tasks(run.tape.records, few):
        axes = axes_of(task.filed.entry)
        is_vector = len(axes) == 1 and axes[0].listed and isinstance(task.filed.entry, Numbers)
        if not axes or is_vector:
            found.append(Prompt(task, task.cells))
        else:
            found += [Prompt(task, cells, row) for row, cells in along(task.cells, 0)]
    return found


def given_cells(run: Following, filed: Filed) -> dict[Position, str]:
    """What the student has typed for an entry, by cell."""
    claims = (seen.held.claim for seen in run.seen.values() if seen.filed.place == filed.place)
    return {claim.position: claim.text for claim in claims}


def columns_of(prompt: Prompt) -> list[str]:
    """What each value on the line stands for, if there is more than the row to say."""
    axes = axes_of(prompt.filed.entry)[prompt.row is not None :]
    if not axes:
        return []
    names = [typed_names(axis) for axis in axes]
    return [
        " ".join(names[n][place] for n, place in enumerate(cell[-len(axes) :]))
        for cell in prompt.cells
    ]
