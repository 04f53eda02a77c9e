"""Numbers in lists of any depth, or in a pasted block."""

import re

import numpy as np

from tutor.working.arrays import Floats

from .cells import Style, are_words, is_number, is_word
from .keys import number
from .limits import MOST_NESTING
from .nodes import Mapping, Node, Scalar, Sequence, too_deep, unnamed
from .refusal import Refusal
from .scalars import items, keyed


def read_array(node: Node, name: str, depth: int = 0) -> Floats:
    if depth > MOST_NESTING:
        raise too_deep(node.place)
    if isinstance(node, Scalar) and "\n" in (node.typed or node.text).strip():
        return _pasted(node, name)
    if isinstance(node, Scalar):
        parts = items(node)
        if not parts or (len(parts) == 1 and isinstance(parts[0], Scalar)) or _is_sum(parts):
            return np.asarray(number().read(node, name))
    parts = [unnamed(item) for item in items(node)]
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


def as_rows(node: Node) -> Node:
    """A pasted block as a list of its rows; or a mapping, if its rows or items have names."""
    text = (node.typed or node.text).strip() if isinstance(node, Scalar) else ""
    if "\n" not in text or re.search(r"(?<!\w)[(\[{]|[:=]|,\n", text):
        return keyed(node)
    from .tables.pasted import pasted_grid

    assert isinstance(node, Scalar)
    grid = pasted_grid(node.typed or node.text, node.place, "pasted", None)
    if grid.width < 2 and all(len(row) == 1 for row in grid.rows):
        return node
    if len(grid) > 1 and are_words(grid.rows[0]) and any(map(is_number, grid.rows[-1])):
        grid = grid.between(1)
    rows = [
        [Scalar(cell, grid.place(at, n)) for n, cell in enumerate(row)]
        for at, row in enumerate(grid.rows)
    ]
    if all(is_word(row[0]) and not any(map(is_word, row[1:])) for row in grid.rows):
        return Mapping([(row[0], Sequence(row[1:], row[0].place)) for row in rows], node.place)
    return Sequence([Sequence(row, row[0].place) for row in rows], node.place)


def row_names(node: Node) -> list[str]:
    """The names that `read_array` passes over."""
    rows = as_rows(node)
    return [key.text for key, _ in rows.pairs] if isinstance(rows, Mapping) else []


def _pasted(node: Scalar, name: str) -> Floats:
    """The block's numbers, without its header or the names of its rows."""
    from .tables.body import body_of
    from .tables.columns import Columns
    from .tables.forms import Setting, read_grid

    grid = body_of(read_grid(node, name, Setting()), None)
    named = grid.named or are_words(grid.column(0)) or (grid.header or ["?"])[0] == ""
    numeric = list(range(named and grid.width > 1, grid.width))
    columns = Columns(grid, grid.width, numeric, Style())
    values = np.array([columns.numbers(at) for at in numeric]).T
    columns.check()
    return values[:, 0] if grid.width - named == 1 else values
