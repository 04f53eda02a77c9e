"""Numbers in lists of any depth, or in a pasted block."""

import numpy as np

from tutor.working.arrays import Floats

from .cells import Style, are_words
from .keys import Kind, number, one_or_more, wrong_kind
from .limits import MOST_NESTING
from .nodes import Node, Scalar, too_deep, unnamed
from .notation import items
from .refusal import Refusal


def array() -> Kind[Floats]:
    """A number, a list, lists of lists, or a pasted block. Names of rows are passed over."""
    return Kind(read_array, {"type": ["number", "string", "array", "object"]})


def arrays(depth: int) -> Kind[list[Floats]]:
    """A list of arrays of this depth, which may differ in size. A lone one needs no list."""

    def read(node: Node, name: str) -> list[Floats]:
        found = one_or_more(array()).read(node, name)
        if all(part.ndim == depth - 1 for part in found):
            return [array().read(node, name)]
        if any(part.ndim != depth for part in found):
            example = "[[1, 2], [3, 4]]" if depth > 1 else "[1, 2]"
            raise wrong_kind(node, name, f"a list of items like {example}")
        return found

    return Kind(read, {"type": "array"})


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
