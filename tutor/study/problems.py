"""A problem together with its text, which is what gets stored or handed out."""

from io import StringIO
from typing import NamedTuple

import yaml

from tutor.methods.exercise import Exercise, read
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence
from tutor.problem.source import Source, source_from_text

_WIDTH = 68


class Problem(NamedTuple):
    """`text` is a problem file that needs no other file."""

    text: str
    exercise: Exercise

    @classmethod
    def from_text(cls, text: str, name: str = "problem") -> "Problem":
        return cls(text, read(source_from_text(text, name)))

    @classmethod
    def from_source(cls, source: Source) -> "Problem":
        return cls.from_text(_written(Mapping(source.pairs)), source.name)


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
