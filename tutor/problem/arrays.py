"""Numbers in lists of any depth, or in a pasted block."""

import re
from functools import partial

import numpy as np

from tutor.working.arrays import Floats

from .cells import Style, are_words
from .keys import Kind, number
from .limits import MOST_NESTING
from .nodes import Node, Scalar, only_pair, too_deep, unnamed
from .notation import items
from .refusal import Refusal
from .scalars import fold


def array() -> Kind[Floats]:
    """A number, a list, lists of lists, or a pasted block. Names of rows are passed over."""
    return Kind(read_array, {"type": ["number", "string", "array", "object"]})


def arrays(depth: int) -> Kind[list[Floats]]:
    """Lists (depth 1) or matrices (2), which may differ in size. A lone one needs no list."""
    return Kind(partial(_read_arrays, depth=depth), array().schema)


def read_array(node: Node, name: str, depth: int = 0) -> Floats:
    if depth > MOST_NESTING:
        raise too_deep(node.place)
    if isinstance(node, Scalar) and "\n" in node.as_typed.strip():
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
    if found[0].ndim and (first := names_in(parts[0])):
        found = [_in_order(first, names_in(part), row) for part, row in zip(parts, found)]
    return np.array(found)


def names_in(node: Node) -> list[str]:
    """Those of a list's items, if every one has a name."""
    names = []
    for item in items(node):
        if not (pair := only_pair(item)):
            return []
        names.append(pair[0].text)
    return names


def _in_order(wanted: list[str], names: list[str], row: Floats) -> Floats:
    """A row may name the same things as the first row does, in another order."""
    places = {fold(name): place for place, name in enumerate(names)}
    is_alike = len(places) == len(wanted) and places.keys() == set(map(fold, wanted))
    return row[[places[fold(name)] for name in wanted]] if is_alike else row


def _read_arrays(node: Node, name: str, depth: int) -> list[Floats]:
    """Among matrices a list is one of one row, and among lists a number is one of one value."""
    blocks = _blocks(node, depth)
    parts = blocks or [unnamed(item) for item in items(node)]
    found = [read_array(part, name) for part in parts]
    if not blocks and all(array.ndim < depth for array in found):
        parts, found = [node], [read_array(node, name)]
    # A column is a list.
    found = [a[..., 0] if a.ndim > depth and a.shape[-1] == 1 else a for a in found]
    if any(array.ndim > depth for array in found):
        raise Refusal(f"`{name}` is nested too deep.", "Remove a pair of brackets.", node.place)
    if len(found) == 1 and found[0].ndim == 2:
        _check_is_one_matrix(parts[0], name)
    return [np.array(array, ndmin=depth) for array in found]


def _blocks(node: Node, depth: int) -> list[Node]:
    """A pasted block's lines; or its matrices, which blank lines or titles such as W1 set apart."""
    text = node.as_typed if isinstance(node, Scalar) else ""
    if "\n" not in text.strip() or text.lstrip()[0] in "[{":
        return []
    title = r"^ *[^\W\d]\w*(?i:(?<=layer) \d+| layer)? *"
    ending = r"(?:[:=]? *$|[:=] *(?=\[\[))" if depth > 1 else "[:=]"
    # A NUL stands for each title, so that it ends the block above.
    text = re.sub(title + ending, "\0", text, flags=re.MULTILINE)
    blocks: list[Node] = []
    row = r" *[^\s\0].*"
    for run in re.finditer(rf"{row}(?:\n{row})*" if depth > 1 else row, text):
        line = node.place.line + text.count("\n", 0, run.start())
        blocks.append(Scalar(run[0], node.place._replace(line=line, source="")))
    return blocks


def _check_is_one_matrix(node: Node, name: str) -> None:
    """Rows called h1, h2 and y, or W1 and W2, may belong to different ones."""
    from .tables.lookup import row_names

    stems = {re.sub(r"[\W\d_₀-₉]", "", row).lower() for row in row_names(node)}
    if len(stems) > 1 or stems & {"w", "layer"}:
        cause = f"it is not clear which rows of `{name}` make one matrix."
        fix = "Put brackets round each matrix, as in `[[[1, 2], [3, 4]], [[5, 6]]]`."
        raise Refusal(cause, fix, node.place)


def _is_sum(parts: list[Node]) -> bool:
    return any(isinstance(part, Scalar) and part.text in ("+", "-", "*", "/") for part in parts)


def _pasted(node: Scalar, name: str) -> Floats:
    """The block's numbers, without its header or the names of its rows."""
    from .tables.body import body_of
    from .tables.columns import Columns
    from .tables.forms import read_grid

    grid = body_of(read_grid(node, name), None)
    named = grid.named or are_words(grid.column(0)) or (grid.header or ["?"])[0] == ""
    numeric = list(range(1 if named and grid.width > 1 else 0, grid.width))
    columns = Columns(grid, grid.width, numeric, Style())
    values = np.array([columns.numbers(at) for at in numeric]).T
    columns.check()
    return values[:, 0] if grid.width - named == 1 else values
