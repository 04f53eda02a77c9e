"""A YAML file as nodes."""

from pathlib import Path

import yaml

from .nodes import Mapping, Node, Scalar, Sequence
from .refusal import Place, Refusal


def read_text(path: str | Path) -> str:
    """A file's text, in whichever usual encoding it was saved."""
    try:
        return Path(path).read_text("utf-8-sig")
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {path}: {error}") from None


def load(path: str | Path) -> Node:
    """The nodes of any YAML file. An empty file or value is `Scalar("")`."""
    return parse(read_text(path), str(path))


def parse(text: str, file: str = "") -> Node:
    """The nodes of YAML text. `file` names it in messages."""
    lines = [*text.split("\n"), ""]

    def convert(node: yaml.Node) -> Node:
        mark = node.start_mark
        length = node.end_mark.index - mark.index
        place = Place(file, mark.line + 1, mark.column, length, lines[mark.line])
        if isinstance(node, yaml.SequenceNode):
            return Sequence([convert(item) for item in node.value], place)
        if isinstance(node, yaml.MappingNode):
            pairs = [(Scalar(k.value, convert(k).place), convert(v)) for k, v in node.value]
            return Mapping(pairs, place)
        return Scalar(node.value, place)

    try:
        root = yaml.compose(text, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise Refusal(str(error), "", Place(file)) from None
    return convert(root) if root else Scalar("", Place(file))
