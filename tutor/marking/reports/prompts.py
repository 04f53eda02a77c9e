"""A problem as a series of prompts: a row of a table, or a whole decision, at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tutor.marking.answers.claims import axes_of
from tutor.marking.answers.file import NOWHERE, Answers
from tutor.marking.answers.lookup import Misfit
from tutor.marking.answers.written import written
from tutor.marking.engine.following import Following
from tutor.marking.engine.scheme import Task, tasks
from tutor.marking.reports.guess import claims_in
from tutor.problem import nodes
from tutor.problem.nodes import Mapping, Node, Scalar
from tutor.problem.notation import items
from tutor.problem.refusal import Refusal
from tutor.working.entries import Numbers, Position
from tutor.working.prose import counted
from tutor.working.sheet import Filed

from .model import along, is_listed, typed_names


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
