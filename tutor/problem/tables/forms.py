"""Every way of typing a table, as one grid."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..cells import is_number
from ..files import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, read_text, tidied
from ..limits import MOST_BYTES
from ..nodes import ArrayItems, Lazy, Mapping, Node, Scalar, Sequence, spelled
from ..notation import Flat, read_list
from ..refusal import Refusal, quoted
from ..scalars import canonical, fold, items
from .grid import Grid, Row

# Brackets with a comma in them, or with two numbers.
POINT = r"[(\[{][^()\[\]{},]*+,[^()\[\]{}]*+[)\]}]|[(\[{] *[-+−.\d]+(?: +[-+−.\d]+)+ *[)\]}]"


class Setting(NamedTuple):
    """What the problem's other keys say about its tables."""

    folder: Path = Path()
    decimal: str | None = None
    sheet: str | None = None


def read_grid(node: Node, name: str, setting: Setting) -> Grid:
    """The value of the key `name`. It has at least one row."""
    grid = _grid(node, setting)
    if not grid.rows:
        raise Refusal(f"`{name}` has no rows.", "Give at least one.", node.place)
    return grid


def _grid(node: Node, setting: Setting) -> Grid:
    if isinstance(node, Mapping) and any(_is_file(*pair) for pair in node.pairs):
        return _file(node, setting)
    if isinstance(node, Sequence) and isinstance(node.items, ArrayItems):
        return _array(node, node.items)
    if (
        isinstance(node, Sequence)
        and isinstance(node.items, Flat)
        and _has_pairs(node.items.inside)
    ):
        node = Scalar(node.items.inside, node.place)
    if not isinstance(node, Scalar):
        return _listed(items(node))
    text = tidied(node.typed or node.text)
    if "\n" not in text.strip() and text.lower().endswith(TABLE_SUFFIXES + WORKBOOK_SUFFIXES):
        return _file(Mapping([(Scalar("file"), node)], node.place), setting)
    text = re.sub(r"(?s)\A\s*(?:\w+ *= *)?(?:np\.)?array\((.*)\)\s*\Z", r"\1", text)
    if "\n" in text.strip() and not _is_list(node, text.strip()):
        from .pasted import pasted_grid

        return pasted_grid(text, node.place, "pasted", setting.decimal)
    if setting.decimal == "comma":
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    elif _has_pairs(text):
        return _doubtful_commas(node, text, setting)
    if not re.search(r"[(\[{:=]", text):
        text = text.replace("\n", " ")
    return _listed(items(Scalar(text, node.place)))


def _has_pairs(text: str) -> bool:
    """`1,5 2,5` or `1,500, 2,500`"""
    return "," in text and bool(re.fullmatch(r"\s*-?\d+,\d+(?:,? +-?\d+,\d+)++\s*", text))


def _doubtful_commas(node: Scalar, text: str, setting: Setting) -> Grid:
    pairs = [pair.rstrip(",") for pair in text.split()]
    if not setting.decimal:
        cause = f"{quoted(pairs[0])} could be one number or two."
        fix = "Write points as `(1, 2) (3, 4)`. For decimal commas, add `decimal: comma`."
        raise Refusal(cause, fix, node.place)
    thousands = all(re.search(r",\d{3}$", pair) for pair in pairs)
    rows = [[pair] if thousands else pair.split(",") for pair in pairs]
    return Grid(rows, [node.place] * len(rows), "flat" if thousands else "list")


def _is_list(node: Scalar, text: str) -> bool:
    """Whether several lines are one list that has wrapped, rather than rows of a table."""
    *lines, last = text.split("\n")
    if text[0] in "[{":
        return True
    if node.typed and all(line.rstrip().endswith(",") for line in lines):
        return not last.endswith(",") or bool(re.search(POINT, last))
    if node.typed and node.place.source[: node.place.column].strip():
        counts = [len(line.split()) for line in text.split("\n")]
        if counts[0] > max(5, counts[-1]) and all(map(is_number, text.replace(",", " ").split())):
            return True
    if not re.search(r"[)\]}][.,;]?$|[:=]", last) or re.search(r"[|\t]", lines[0]):
        return False
    try:
        return not any(isinstance(item, Scalar) for item in items(Scalar(text)))
    except Refusal:
        # Then the brackets are at fault, unless they are in labels such as (20,30].
        return bool(re.match(r"\w*\s*=?\s*\(", text))


def _is_file(key: Scalar, value: Node) -> bool:
    return canonical(key.text) in ("file", "path", "csv") and isinstance(value, Scalar)


def _file(node: Mapping, setting: Setting) -> Grid:
    from .pasted import pasted_grid

    for key, value in node.pairs:
        if _is_file(key, value):
            name, place = spelled(value).strip(), value.place
        elif canonical(key.text) == "sheet":
            setting = setting._replace(sheet=spelled(value))
        else:
            cause = f"{quoted(key.text)} does not belong under `file`."
            raise Refusal(cause, "Give it a line of its own, with no indent.", key.place)
    path = Path.home() / name[2:] if name.startswith("~/") else setting.folder / name
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        from .workbook import workbook_grid

        return workbook_grid(path, setting.sheet, place)
    start = place._replace(file=str(path), line=1, column=0, length=0, source="")
    return pasted_grid(tidied(read_text(path, MOST_BYTES, place)), start, "file", setting.decimal)


def _array(node: Sequence, found: ArrayItems) -> Grid:
    array = found.array
    if array.dtype.kind not in "iuf" or array.ndim > 2 or not array.size:
        return _listed(list(found))
    return Grid(
        Lazy(lambda at: _cells(found[at]), range(len(array))),
        [node.place] * len(array),
        "flat" if array.ndim == 1 else "list",
        array=array.reshape(len(array), -1).astype(float),
    )


def _listed(found: list[Node]) -> Grid:
    """Each item is a row, with or without a name."""
    if len(found) == 1 and _is_whole_set(found[0]):
        return _listed(items(_named(found[0])[1]))
    found = [row for item in found for row in _rows_on_line(item)]
    places = [item.place for item in found]
    flats = [i.items for i in found if isinstance(i, Sequence) and isinstance(i.items, Flat)]
    if found and len(flats) == len(found):
        rows = Lazy(lambda at: flats[at].texts, range(len(flats)))
        return Grid(rows, places, "list", lines=[flat.inside for flat in flats], separator=",")
    pairs = [_named(item) for item in found]
    names = [name for name, _ in pairs if name is not None]
    if 0 < len(names) < len(pairs):
        odd = next(item for item, (name, _) in zip(found, pairs) if name is None)
        raise Refusal("some rows have names, but this has none.", "Name all or none.", odd.place)
    values = [value for _, value in pairs]
    if (
        names
        and any(map(_holds_points, values))
        and not any(isinstance(v, Mapping) for v in values)
    ):
        return _by_class(names, values)
    grid = _records(values) or Grid([_cells(value) for value in values], places, "list")
    if names:
        header = grid.header and ["", *grid.header]
        rows_named = [[name, *row] for name, row in zip(names, grid.rows)]
        return replace(grid, rows=rows_named, places=places, header=header, named=True)
    if all(isinstance(item, Scalar) for item in found) and all(len(r) == 1 for r in grid.rows):
        grid.form = "flat"
    return grid


def _rows_on_line(node: Node) -> list[Node]:
    """`A: (1, 2), B: (3, 4)` on one line is two rows, though YAML sees one key."""
    if isinstance(node, Mapping) and len(node.pairs) == 1:
        key, value = node.pairs[0]
        if isinstance(value, Scalar) and re.search(r"\)[,;]? *\w+ *[:=] *\(", value.text):
            return items(Scalar(f"{key.text}: {value.text}", key.place))
    return [node]


def _holds_points(node: Node) -> bool:
    if isinstance(node, Scalar):
        return len(re.findall(POINT, node.text)) > 1 and ":" not in node.text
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
    header = [""] * (len(rows[0]) - 1) + ["class"]
    return Grid(rows, [point.place for point, _ in found], "list", header)


def _is_whole_set(node: Node) -> bool:
    """`D = {2, 3, 4}` names the data, where `A(2, 3, 4)` names a row."""
    name, value = _named(node)
    return (
        name is not None
        and isinstance(value, Sequence)
        and (
            value.place.source[value.place.column :].startswith("{")
            or any(not isinstance(item, Scalar) for item in value.items[:1])
        )
    )


def _named(node: Node) -> tuple[str | None, Node]:
    """A row's name, if it has one, and the rest of it."""
    if isinstance(node, Scalar) and re.search(POINT, node.text):
        found = items(node)
        node = found[0] if len(found) == 1 else Sequence(found, node.place)
    if isinstance(node, Sequence) and not isinstance(node.items, Flat) and node.items:
        first, *rest = node.items
        if isinstance(first, Mapping) and all(isinstance(item, Scalar) for item in rest):
            name, value = _named(first)
            return name, Sequence([value, *rest], node.place) if rest else value
    if not isinstance(node, Mapping) or len(node.pairs) != 1:
        return None, node
    key, value = node.pairs[0]
    if re.fullmatch(POINT, key.text):
        return None, Sequence([read_list(key), value], node.place)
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


def _cells(node: Node) -> Row:
    """A row's values. `((1, 2), A)` has three."""
    if isinstance(node, Sequence) and isinstance(node.items, Flat):
        return node.items.texts
    if isinstance(node, Scalar) and not re.search(r"[\s,;(\[{]", node.text):
        return [node.text]
    if isinstance(node, Scalar) and is_number(node.text) and not re.search(r",|\d \d", node.text):
        return [node.text.strip()]
    found = [item for item in items(node) if spelled(item) not in ("->", "→", "=>")]
    inner = [item for item in found if not isinstance(item, Scalar)]
    if len(inner) > 1 or any(isinstance(item, Mapping) for item in inner):
        cause = "this row holds several lists, where it should hold the values of one point."
        raise Refusal(cause, "Write each row as in `[1, 2]`, with any class last.", node.place)
    return [c for i in found for c in ([i.text.strip()] if isinstance(i, Scalar) else _cells(i))]
