"""Numbers in lists of any depth, or in a pasted block."""

import numpy as np

from tutor.working.arrays import Floats

from .cells import is_word
from .keys import number
from .limits import MOST_NESTING
from .nodes import Mapping, Node, Scalar, Sequence, too_deep
from .refusal import Refusal
from .scalars import items
from .tables.forms import Setting, read_grid


def read_array(node: Node, name: str, depth: int = 0) -> Floats:
    if depth > MOST_NESTING:
        raise too_deep(node.place)
    if isinstance(node, Scalar) and "\n" in (node.typed or node.text).strip():
        node = _pasted(node, name)
    if isinstance(node, Scalar):
        parts = items(node)
        if not parts or (len(parts) == 1 and isinstance(parts[0], Scalar)) or _is_sum(parts):
            return np.asarray(number().read(node, name))
    parts = [_unnamed(item) for item in items(node)]
    if not parts:
        raise Refusal(f"`{name}` has an empty list.", "Fill it, or remove it.", node.place)
    found = [read_array(part, name, depth + 1) for part in parts]
    for part, values in zip(parts, found):
        if values.shape != found[0].shape:
            cause = f"the rows of `{name}` are not all of one length."
            raise Refusal(cause, "Give each the same number of values.", part.place)
    return np.array(found)


def _is_sum(parts: list[Node]) -> bool:
    return any(isinstance(part, Scalar) and part.text in ("+", "-", "*", "/") for part in parts)


def _unnamed(node: Node) -> Node:
    return node.pairs[0][1] if isinstance(node, Mapping) and len(node.pairs) == 1 else node


def _pasted(node: Scalar, name: str) -> Node:
    """The block's numbers, without its header or the names of its rows."""
    from .tables.margins import body_of

    grid = body_of(read_grid(node, name, Setting()), None)
    named = grid.named or all(map(is_word, grid.column(0))) or (grid.header or ["?"])[0] == ""
    rows: list[Node] = [
        Sequence([Scalar(cell, place) for cell in row[named:]], place)
        for row, place in zip(grid.rows, grid.places)
    ]
    return Sequence([items(row)[0] for row in rows] if grid.form == "flat" else rows, node.place)
