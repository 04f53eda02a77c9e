"""Every way of typing a table, as one grid."""

import re
from pathlib import Path
from typing import NamedTuple

from .. import keys
from ..ambiguity import either
from ..cells import is_number
from ..checked import CheckedKeys
from ..files import TABLE_SUFFIXES, WORKBOOK_SUFFIXES, read_text, tidied
from ..keys import Key
from ..limits import MOST_BYTES
from ..nodes import ArrayItems, Mapping, Node, Scalar, spelled
from ..notation import Flat, items
from ..refusal import Place, Refusal, quoted
from ..scalars import canonical
from .grid import Grid
from .lists import array_grid, listed_grid

# Mitchell writes an example as x1 = <Sunny, Warm>, +
_EXAMPLE = r" *(?:(\w+) *[=:] *)?[<(]([^\W\d][\w -]*+(?:,[\w -]++)++)[>)][ ,:=]*([\w+−-]+) *"


class Setting(NamedTuple):
    """What the problem's other keys say about its tables."""

    folder: Path = Path()
    decimal: str | None = None
    sheet: str | None = None


def grid_of(given: CheckedKeys, key: Key[Node]) -> Grid:
    sheet = None if key is keys.QUERY else given.get(keys.SHEET)
    setting = Setting(given.source.folder, given.get(keys.DECIMAL), sheet)
    grid = read_grid(given.need(key), key.name, setting)
    given.notes += grid.notes
    grid.notes = given.notes
    return grid


def is_one_tuple(node: Node) -> bool:
    """`(1, 2)` is one point, where `[1, 2]` may be two on a line."""
    return isinstance(node, Scalar) and bool(re.fullmatch(r"\([^()]*\)", node.text.strip()))


def read_grid(node: Node, name: str, setting: Setting | None = None) -> Grid:
    """The value of the key `name`. It has at least one row."""
    grid = _grid(node, setting or Setting())
    if not grid.rows:
        raise Refusal(f"`{name}` has no rows.", "Give at least one.", node.place)
    return grid


def _grid(node: Node, setting: Setting) -> Grid:
    if isinstance(node, Scalar):
        return _from_text(node, setting)
    if isinstance(node, Mapping):
        is_file = any(_is_file(*pair) for pair in node.pairs)
        return _file(node, setting) if is_file else listed_grid(items(node))
    if isinstance(node.items, ArrayItems):
        return array_grid(node, node.items)
    if isinstance(node.items, Flat) and _has_pairs(node.items.inside):
        return _from_text(Scalar(node.items.inside, node.place), setting)
    return listed_grid(items(node))


def _from_text(node: Scalar, setting: Setting) -> Grid:
    text = _in_usual_notation(tidied(node.as_typed))
    if "\n" in text.strip() and not _is_list(node, text.strip()):
        from .pasted import pasted_grid

        return pasted_grid(text, node.place, "pasted", setting.decimal)
    if text.rstrip().lower().endswith(TABLE_SUFFIXES + WORKBOOK_SUFFIXES):
        name = node._replace(text=re.sub(r"^file: ", "", node.text))
        return _file(Mapping([(Scalar("file"), name)], node.place), setting)
    if re.fullmatch(r"[\d.]+ \D+", text) and is_number(text):
        return Grid([[text]], [node.place], "flat")  # 170 cm
    if setting.decimal == "comma" and not re.search(r"\([^()\s]*\)", text):
        # The 0 keeps 1.250 from being read as thousands.
        text = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"(?<=\d,\d{3})\b", "0", text))
    elif _has_pairs(text):
        return _doubtful_commas(node, text, setting)
    if not re.search(r"[(\[{:=]", text):
        text = text.replace("\n", " ")
    return listed_grid(items(Scalar(text, node.place)))


def _in_usual_notation(text: str) -> str:
    """Without what Mitchell's book, NumPy, R and LaTeX put round the values."""
    if text.startswith("<") and re.fullmatch(r"(?:<[^<>,]+,[^<>]+>[\s,]*+)++", text):
        # Mitchell writes an instance as <Sunny, Warm>.
        text = text.translate(str.maketrans("<>", "()"))
    if re.search(r"[<(][^\W\d]", text) and re.fullmatch(rf"(?:{_EXAMPLE}\n*+){{2,}}+", text):
        text = re.sub(_EXAMPLE, lambda row: ", ".join(filter(None, row.groups())), text)
    if "array(" in text:
        text = re.sub(r"(?s)\A\s*(?:\w+ *= *)?(?:np\.)?array\((.*)\)\s*\Z", r"\1", text)
    if re.match(r"\s*\[,?1\] ", text):
        # R numbers the lines of a vector, which is one list, and a matrix's rows and columns.
        text = re.sub(r"\[(?:,\d+|\d+,)\]", "", re.sub(r"\s*\[\d+\] ", " ", text))
    if "\\\\" in text and "&" in text:
        # In LaTeX it is `\\` that ends a row, wherever the lines break.
        text = re.sub(r"\\(?:begin|end)\{\w+\}(?:\{[^{}]*\})?|\\(?:hline|\w+rule)", "", text)
        text = re.sub(r"(\\\\) *(?=\S)", r"\1\n", text.strip("$ "))
    return text


def _has_pairs(text: str) -> bool:
    """`1,5 2,5` or `1,500, 2,500, 800`"""
    value = r"-?\d++(?:,\d++)?+"
    if not re.search(r",\d", text) or not re.fullmatch(rf"\s*{value}(?:,? +{value})++\s*", text):
        return False
    pairs = len(re.findall(r",\d", text))
    return pairs > 1 and 2 * pairs >= len(text.split())


def _doubtful_commas(node: Scalar, text: str, setting: Setting) -> Grid:
    pairs = [pair.rstrip(",") for pair in text.split()]
    thousands = all(re.fullmatch(r"[^,]+(,\d{3})?", pair) for pair in pairs)
    if not setting.decimal:
        cause = f"{quoted(next(p for p in pairs if ',' in p))} could be one number or two."
        other = "commas mark thousands" if thousands else "each pair is a point"
        ways = {"comma": "commas mark decimals", "point": other}
        raise either(cause, "decimal", ways, node.place)
    rows = [[pair] if thousands else pair.split(",") for pair in pairs]
    return Grid(rows, [node.place] * len(rows), "flat" if thousands else "list")


def _is_list(node: Scalar, text: str) -> bool:
    """Whether several lines are one list that has wrapped, rather than rows of a table."""
    *lines, last = text.split("\n")
    if text[0] in "[{":
        return True
    if all(line.rstrip().endswith(",") for line in lines) and not last.endswith(","):
        # In a table, `1,2,` above `3,4,5` ends in a gap.
        return bool(node.typed) or lines[0].count(",") != last.count(",") or ")" in last
    # A list that starts on its key's line, and whose last line is short.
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
    start = Place(str(path), line=1)
    return pasted_grid(tidied(read_text(path, MOST_BYTES, place)), start, "file", setting.decimal)
