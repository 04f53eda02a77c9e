"""A problem together with its text, which is what gets stored or handed out."""

import csv
from io import StringIO
from typing import NamedTuple

import yaml

from tutor.methods.exercise import COMMON_KEYS, Exercise, read
from tutor.problem.files import TABLE_SUFFIXES, read_text, tidied
from tutor.problem.given import Given
from tutor.problem.keys import DATA, MATRIX, NEGATIVE, POSITIVE, QUERY, SIMILARITY
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence
from tutor.problem.scalars import canonical
from tutor.problem.source import Source, source_from_text
from tutor.problem.tables.grid import Grid

_WIDTH = 68
_TABLES = (DATA, MATRIX, SIMILARITY, POSITIVE, NEGATIVE, QUERY)


class Problem(NamedTuple):
    """`text` is a problem file that needs no other file."""

    text: str
    exercise: Exercise

    @classmethod
    def from_text(cls, text: str, name: str = "problem") -> "Problem":
        return cls(text, read(source_from_text(text, name)))

    @classmethod
    def from_source(cls, source: Source) -> "Problem":
        pairs = [(key, _folded(key, value)) for key, value in source.pairs]
        return cls.from_text(_written(Mapping(pairs)), source.name)

    @classmethod
    def with_tables(cls, source: Source) -> "Problem":
        """The tables that it keeps in files of their own are pasted in."""
        # Read as it stands first, so that a refusal points at the author's own line.
        given = Given(source, (*COMMON_KEYS, *read(source).method.keys))
        grids = {id(given.need(key)): given.grid(key) for key in _TABLES if key in given}
        pasted = {at: _pasted(grid) for at, grid in grids.items() if grid.form == "file"}
        pairs = [(key, pasted.get(id(value), value)) for key, value in source.pairs]
        return cls.from_source(source._replace(pairs=pairs))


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


def _written(root: Node) -> str:
    """As YAML, with a row of data to a line."""
    stream = StringIO()
    yaml.serialize(_styled(root), stream, _Indenting, allow_unicode=True, width=_WIDTH)
    return stream.getvalue()


def _styled(node: Node) -> yaml.Node:
    if isinstance(node, Scalar):
        text = node.typed or node.text
        style = "|" if "\n" in text else ">" if len(text) > _WIDTH else None
        return yaml.ScalarNode(_Indenting.DEFAULT_SCALAR_TAG, text, style=style)
    if isinstance(node, Sequence):
        flat = all(isinstance(item, Scalar) for item in node.items)
        items = [_styled(item) for item in node.items]
        return yaml.SequenceNode(_Indenting.DEFAULT_SEQUENCE_TAG, items, flow_style=flat)
    pairs = [(_styled(key), _styled(value)) for key, value in node.pairs]
    return yaml.MappingNode(_Indenting.DEFAULT_MAPPING_TAG, pairs, flow_style=False)
