"""Tables that are typed as lists: of values, of rows, of named rows, of records or of classes."""

import re
from dataclasses import replace

from ..cells import is_number, is_point, points_in
from ..data import numbered
from ..nodes import ArrayItems, Lazy, Mapping, Node, Scalar, Sequence, only_pair, spelled, unnamed
from ..notation import Flat, compared, items, keyed, read_list
from ..refusal import Place, Refusal
from ..scalars import fold
from .grid import Grid, Row

# A row's name, if it has one, and the rest of it.
Named = tuple[str | None, Node]


def array_grid(node: Sequence, found: ArrayItems) -> Grid:
    array = found.array
    if array.dtype.kind not in "iuf" or array.ndim > 2 or not array.size:
        return listed_grid(list(found))
    return Grid(
        Lazy(lambda at: _cells(found[at]), range(len(array))),
        [node.place] * len(array),
        "flat" if array.ndim == 1 else "list",
        array=array.reshape(len(array), -1).astype(float),
    )


def listed_grid(found: list[Node]) -> Grid:
    """Each item is a row, with or without a name."""
    if len(found) == 1 and _is_whole_set(found[0]):
        return listed_grid(items(_named(found[0])[1]))
    flats = [i.items for i in found if isinstance(i, Sequence) and isinstance(i.items, Flat)]
    if found and len(flats) == len(found):
        rows = Lazy(lambda at: flats[at].texts, range(len(flats)))
        lines = [flat.inside for flat in flats]
        return Grid(rows, [item.place for item in found], "list", lines=lines, separator=",")
    found = [row for item in found for row in _rows_on_line(item)]
    if any(isinstance(item, Mapping) for item in found):
        found = list(map(compared, found))
    pairs = [_named(item) for item in found]
    if _is_headed_list(pairs):
        values = _without_names([value for _, value in pairs])
        return replace(values, form="flat", header=[pairs[0][0] or ""])
    pairs = _with_thousands(pairs)
    if any(name is not None for name, _ in pairs):
        return _with_names(pairs, [item.place for item in found][: len(pairs)])
    grid = _without_names([value for _, value in pairs])
    if all(isinstance(item, Scalar) for item in found) and all(len(r) == 1 for r in grid.rows):
        grid.form = "flat"
    return grid


def _is_headed_list(pairs: list[Named]) -> bool:
    """`Ages: 2, 4, 10`"""
    named = [at for at, (name, _) in enumerate(pairs) if name is not None]
    return named == [0] and len(pairs) > 2 and all(is_number(spelled(v)) for _, v in pairs)


def _with_thousands(pairs: list[Named]) -> list[Named]:
    """`age = 48, loan = 142,000` has been split at every comma."""
    found = pairs[:1]
    for name, value in pairs[1:]:
        owner, head = found[-1]
        joined = f"{spelled(head).strip('[]')},{spelled(value)}" if owner and name is None else ""
        if joined and joined in value.place.source and re.fullmatch(r"\D*\d+(,\d{2,3})+", joined):
            found[-1] = owner, Sequence([Scalar(joined, head.place)], head.place)
        else:
            found.append((name, value))
    return found


def _without_names(values: list[Node]) -> Grid:
    values = list(map(keyed, values))
    return _records(values) or Grid(list(map(_cells, values)), [v.place for v in values], "list")


def _with_names(pairs: list[Named], places: list[Place]) -> Grid:
    for (name, _), place in zip(pairs, places):
        if name is None:
            raise Refusal("some rows have names, but this has none.", "Name all or none.", place)
    names, values = [name or "" for name, _ in pairs], [value for _, value in pairs]
    if any(map(_holds_points, values)):
        return _by_class(names, values)
    grid = _without_names(values)
    rows = [[name, *row] for name, row in zip(names, grid.rows)]
    return Grid(rows, places, "list", grid.header and ["", *grid.header], named=True)


def _rows_on_line(node: Node) -> list[Node]:
    """`A: (1, 2), B: (3, 4)` on one line is two rows, though YAML sees one key."""
    if pair := only_pair(node):
        key, value = pair
        if isinstance(value, Scalar) and re.search(r"\)[,;]? *\w+ *[:=] *\(", value.text):
            return items(Scalar(f"{key.text}: {value.text}", key.place))
    return [node]


def _holds_points(node: Node) -> bool:
    if isinstance(node, Scalar):
        return len(points_in(node.text)) > 1 and ":" not in node.text
    inside = node.items if isinstance(node, Sequence) and not isinstance(node.items, Flat) else []
    return bool(inside) and all(isinstance(item, Sequence) for item in inside)


def _by_class(classes: list[str], groups: list[Node]) -> Grid:
    """`red: (1, 2) (2, 3)`"""
    found = [
        (point, label)
        for label, group in zip(classes, groups)
        for point in (items(group) if _holds_points(group) else [group])
    ]
    rows = [[*_cells(point), label] for point, label in found]
    header = [*numbered("x", len(rows[0]) - 1), "class"]
    return Grid(rows, [point.place for point, _ in found], "list", header)


def _is_whole_set(node: Node) -> bool:
    """`D = {2, 3, 4}` names the data, where `A(2, 3, 4)` names a row."""
    name, value = _named(node)
    if name is None or not isinstance(value, Sequence):
        return False
    named = not isinstance(value.items, Flat) and all(isinstance(i, Mapping) for i in value.items)
    return named or _holds_points(value) or value.place.source.startswith("{", value.place.column)


def _named(node: Node) -> Named:
    if isinstance(node, Scalar) and points_in(node.text):
        found = items(node)
        node = found[0] if len(found) == 1 else Sequence(found, node.place)
    if isinstance(node, Sequence) and not isinstance(node.items, Flat) and node.items:
        first, *rest = node.items
        if isinstance(first, Mapping) and all(isinstance(item, Scalar) for item in rest):
            name, value = _named(first)
            return name, Sequence([value, *rest], node.place) if rest else value
    if not (pair := only_pair(node)):
        return None, node
    key, value = pair
    if is_point(key.text):
        return None, Sequence([read_list(key), value], node.place)  # (1, 2) -> red
    if isinstance(unnamed(value), Sequence):
        value = unnamed(value)  # m1 = A1(2, 10)
    return key.text.strip(), value


def _records(values: list[Node]) -> Grid | None:
    """Rows such as `{height: 167, weight: 51}`. A key that a row lacks is a gap."""
    records = [value for value in values if isinstance(value, Mapping)]
    if not records:
        return None
    keys = {fold(key.text): key.text for record in records[::-1] for key, _ in record.pairs}
    order = list(dict.fromkeys(fold(key.text) for record in records for key, _ in record.pairs))
    places = [value.place for value in values]
    grid = Grid([[""] * len(order)] * len(values), places, "list", [keys[key] for key in order])
    grid.check_size(len(values))
    rows = []
    for value in values:
        pairs = value.pairs if isinstance(value, Mapping) else []
        found = {fold(key.text): spelled(cell).strip() for key, cell in pairs}
        if len(found) < len(pairs) or (not pairs and _cells(value)):
            cause = "this row does not name each of its values once, as the others do."
            raise Refusal(cause, "Write every row in the same way.", value.place)
        rows.append([found.get(key, "") for key in order])
    return replace(grid, rows=rows)


def _is_one_cell(node: Scalar) -> bool:
    """`2`, `170 cm` and `"New York"` are, but `1 200` is two."""
    text, place = node.text, node.place
    if place.source.startswith(tuple("\"'“‘"), place.column) and not re.search(r"\d", text):
        return not re.search("[\"'“‘]", text)
    if not re.search(r"[\s,;(\[{]", text):
        return True
    return not re.search(r",|\d \d", text) and is_number(text)


def _cells(node: Node) -> Row:
    """A row's values. `((1, 2), A)` has three."""
    if isinstance(node, Sequence) and isinstance(node.items, Flat):
        return node.items.texts
    if isinstance(node, Scalar) and _is_one_cell(node):
        return [node.text.strip()]
    found = [item for item in items(node) if spelled(item) != "=>"]
    if len(found) == 1 and (pair := only_pair(found[0])) and is_point(pair[0].text):
        return [*_cells(pair[0]), *_cells(pair[1])]
    inner = [item for item in found if not isinstance(item, Scalar)]
    if len(inner) > 1 or any(isinstance(item, Mapping) for item in inner):
        cause = "this row holds several lists, where it should hold the values of one point."
        raise Refusal(cause, "Write each row as in `[1, 2]`, with any class last.", node.place)
    row = []
    for item in found:
        row += [item.text.strip()] if isinstance(item, Scalar) else _cells(item)
    return row
