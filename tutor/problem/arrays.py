"""Numbers in lists of any depth."""

from typing import Any

from .keys import number
from .nodes import Mapping, Node, Scalar
from .scalars import items


def read_array(node: Node, name: str) -> Any:
    if isinstance(node, Mapping):
        return [read_array(value, name) for _, value in node.pairs]
    if isinstance(node, Scalar) and len(items(node)) == 1:
        return number().read(node, name)
    return [read_array(item, name) for item in items(node)]
