"""A problem together with its text, which is what gets stored or handed out."""

import csv
import re
from io import StringIO
from typing import NamedTuple

import yaml

from tutor.methods.conventions import CONVENTIONS, DECIMALS, Pair
from tutor.methods.exercise import COMMON_KEYS
from tutor.problem.course import Conventions, current, following
from tutor.problem.files import TABLE_SUFFIXES, read_text, tidied
from tutor.problem.given import Given
from tutor.problem.keys import DATA, MATRIX, NEGATIVE, POSITIVE, QUERY, SIMILARITY
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence
from tutor.problem.scalars import canonical
from tutor.problem.source import Source, source_from_text
from tutor.problem.tables.grid import Grid
from tutor.questions.question import Question
from tutor.questions.reading import read_question

_WIDTH = 68
DATA_KEYS = (DATA, MATRIX, SIMILARITY, POSITIVE, NEGATIVE)


class Problem(NamedTuple):
    """`text` is a problem file that needs no other file.

    One from a bank of written questions has that question's id as its `item`, and its `topic`.
    """

    text: str
    question: Question
    item: str = ""
    topic: str = ""

    @classmethod
    def from_text(cls, text: str, name: str = "problem") -> "Problem":
        """The course has no say in it: it has its conventions, or was set before there were any."""
        with following(current()._replace(conventions=_only_decimals())):
            return cls(text, read_question(source_from_text(text, name)))

    @classmethod
    def from_source(cls, source: Source) -> "Problem":
        pairs = [(key, _folded(key, value)) for key, value in source.pairs]
        if CONVENTIONS.name not in source.entries:
            pairs += _conventions(read_question(source))
        return cls.from_text(_as_yaml(Mapping(pairs)), source.name)

    @classmethod
    def with_tables(cls, source: Source) -> "Problem":
        """The tables that it keeps in files of their own are pasted in."""
        # Read as it stands first, so that a refusal points at the author's own line.
        pasted: dict[int, Node] = {}
        for _, exercise in read_question(source).worked_parts:
            given = Given(exercise.source, (*COMMON_KEYS, *exercise.method.keys))
            tables = (key for key in (*DATA_KEYS, QUERY) if key in given)
            grids = {id(given.need(key)): given.grid(key) for key in tables}
            pasted |= {at: _pasted(grid) for at, grid in grids.items() if grid.form == "file"}
        whole = _replaced(Mapping(source.pairs), pasted, 3)
        assert isinstance(whole, Mapping)
        return cls.from_source(source._replace(pairs=whole.pairs))

    def worth(self, marks: float) -> "Problem":
        if marks == self.question.marks:
            return self
        other = self.from_source(worth(self.question.source, marks))
        return self._replace(text=other.text, question=other.question)


def _conventions(question: Question) -> list[Pair]:
    """Those that it takes from the course, so that it is the same problem under any other."""
    used: dict[str, dict[str, Pair]] = {}
    for _, exercise in question.worked_parts:
        for key, value in exercise.decided:
            used.setdefault(exercise.name, {})[key.text] = key, value
    scoped = Mapping([(Scalar(name), Mapping(list(own.values()))) for name, own in used.items()])
    pair = Scalar(CONVENTIONS.name), scoped if used else Scalar("none")
    return [pair] if question.exercise else []


def _only_decimals() -> Conventions:
    scopes = current().conventions.items()
    return {name: [pair for pair in own if pair[0].text == DECIMALS.name] for name, own in scopes}


def worth(source: Source, marks: float) -> Source:
    """With these marks in place of its own."""
    pairs = [pair for pair in source.pairs if canonical(pair[0].text) != "marks"]
    return source._replace(pairs=[*pairs, (Scalar("marks"), Scalar(f"{marks:.12g}"))])


def _replaced(node: Node, others: dict[int, Node], depth: int) -> Node:
    """Parts may have tables of their own, `depth` levels down."""
    if id(node) in others or isinstance(node, Scalar) or not depth:
        return others.get(id(node), node)
    if isinstance(node, Sequence):
        return node._replace(items=[_replaced(item, others, depth - 1) for item in node.items])
    return node._replace(pairs=[(key, _replaced(v, others, depth - 1)) for key, v in node.pairs])


def _folded(key: Scalar, value: Node) -> Node:
    """The line breaks that were typed matter in a table, but not in a sentence."""
    is_prose = canonical(key.text) in (common.name for common in COMMON_KEYS)
    return Scalar(value.text) if is_prose and isinstance(value, Scalar) else value


def _pasted(grid: Grid) -> Scalar:
    file = grid.places[0].file
    if file.lower().endswith(TABLE_SUFFIXES):
        return Scalar(tidied(read_text(file)))
    text = StringIO()
    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    csv.writer(text, lineterminator="\n").writerows(rows)
    return Scalar(text.getvalue())


class _Indenting(yaml.BaseDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)


def _as_yaml(root: Node) -> str:
    """As YAML, with a row of data to a line."""
    stream = StringIO()
    yaml.serialize(_styled(root), stream, _Indenting, allow_unicode=True, width=_WIDTH)
    return stream.getvalue()


def _styled(node: Node) -> yaml.Node:
    if isinstance(node, Scalar):
        text = node.as_typed
        style = "|" if "\n" in text else ">" if len(text) > _WIDTH else None
        return yaml.ScalarNode(_Indenting.DEFAULT_SCALAR_TAG, text, style=style)
    if isinstance(node, Sequence):
        # Between brackets, these signs would be read as a part of the list. Sentences get a line.
        apart = r"[=;()]| .+\.( \[.*)?$"
        flat = all(isinstance(x, Scalar) and not re.search(apart, x.text) for x in node.items)
        items = [_styled(item) for item in node.items]
        return yaml.SequenceNode(_Indenting.DEFAULT_SEQUENCE_TAG, items, flow_style=flat)
    pairs = [(_styled(key), _styled(value)) for key, value in node.pairs]
    return yaml.MappingNode(_Indenting.DEFAULT_MAPPING_TAG, pairs, flow_style=False)
