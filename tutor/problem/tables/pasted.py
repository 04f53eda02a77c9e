"""The text of a pasted table or a CSV file, cut into cells."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, islice
from typing import Literal

import numpy as np

from ..cells import POINT, UNITS
from ..limits import MOST_COLUMNS, MOST_ROWS
from ..nodes import Lazy
from ..refusal import Place, Refusal
from .grid import Grid, Row
from .separators import separator_of

_REMEMBERED_ROWS = 4096
_BLANK = ' \t,;"|'
_RULE = "-=_+:|─━═┼├┤┌┐└┘┬┴┏┓┡┩┳╇╭╮╰╯│ \t"
_POINT = POINT.replace(" ", "[ ]")
# A cell between spaces: a quoted text, a point, a range, or a value with its sign and its unit.
_SPACED = rf"""(?x) "[^"]*"(?!\S) | “[^”]*” | {_POINT}
    | \d+[ ]?(?:…|\.[ ]?\.(?:[ ]?\.)?)[ ]?\d+(?!\S)
    | (?:(?:[−$£€₹≤≥]|[<>]=?)[ ](?=\d))? (?:[^\s,(\[]|,(?=\d)(?<=\d,)|(?!{_POINT})[(\[])++
      (?:(?<=\d)[ ](?:{UNITS})(?!\S))?"""


def pasted_grid(text: str, start: Place, form: Literal["pasted", "file"], mark: str | None) -> Grid:
    """`start` is where the text begins, and `mark` the decimal mark if the user gave it."""
    typed = _lines(text, start)
    lines = _unbroken(typed) if '"' in text else typed
    if "#" in text:
        lines = _without_comments(lines, form)
    if lines is not typed:
        text = "\n".join(lines)
    pages = [at for at, line in enumerate(lines) if _is_page(line)] if form == "pasted" else []
    is_row = np.ones(len(lines), bool)
    is_row[pages + [at for at in _odd_lines(text) if _has_no_cells(lines[at])]] = False
    kept, lines = np.flatnonzero(is_row), list(compress(lines, is_row.tolist()))

    def place(at: int) -> Place:
        line = int(kept[at])
        return Place(start.file, start.line + line if start.line else 0, source=typed[line])

    places = Lazy(place, range(len(lines)))
    separator = separator_of(lines[:50], places, form, mark)
    if separator != ";" and ";" in text and form == "pasted":
        lines = [line.rstrip("; ") for line in lines]
    # The first rows are asked for again and again, while the header is being found.
    row = lru_cache(_REMEMBERED_ROWS)(lambda at: _cells(lines[at], separator))
    grid = Grid(Lazy(row, range(len(lines))), places, form, spaced=separator in (" ", ", "))
    for at in pages:
        grid.leave_out([typed[at].strip()])
    if separator in (",", ";", "\t", " "):
        grid.lines, grid.separator = lines, None if grid.spaced else separator
    return grid


def _lines(text: str, start: Place) -> list[str]:
    # A spreadsheet may save its million empty rows too.
    lines = text.split("\n", 10 * MOST_ROWS)
    if len(lines) > 10 * MOST_ROWS:
        cause = f"there are far more lines than the limit of {MOST_ROWS:,} rows."
        raise Refusal(cause, "Use a part of the data.", Place(start.file))
    if len(longest := max(lines, key=len)) > 100 * MOST_COLUMNS:
        cause = f"this line is too long for the limit of {MOST_COLUMNS:,} columns."
        place = Place(start.file, start.line + lines.index(longest), 0, 0, longest)
        raise Refusal(cause, "Put each row on a line of its own.", place)
    return lines


def _unbroken(lines: list[str]) -> list[str]:
    """With each line break inside a quoted cell made a space. The lines keep their numbers."""
    lines = lines.copy()
    for at in [at for at, line in enumerate(lines) if line.count('"') % 2]:
        opens = lines[at].count('"') % 2 and re.search(r'(^|[,;\t])\s*"([^"]|"")*+$', lines[at])
        ends = (end for end in range(at + 1, min(at + 20, len(lines))) if lines[end].count('"') % 2)
        if opens and (end := next(ends, 0)):
            lines[at : end + 1] = [" ".join(lines[at : end + 1]), *[""] * (end - at)]
    return lines


def _without_comments(lines: list[str], form: str) -> list[str]:
    """On the first line, `#` may head the serial numbers or start NumPy's header."""
    first, *second = islice((at for at, line in enumerate(lines) if line.strip(_BLANK)), 2)
    headed = form == "file" or any(re.match(r"\W*1\b", lines[at]) for at in second)
    found = [_uncommented(line, form) for line in lines]
    if headed:
        found[first] = lines[first]
    return found


def _uncommented(line: str, form: str) -> str:
    if "#" not in line or '"' in line or re.match(r"\s*#\s*[,;\t|]|.*\|\s*$", line):
        return line
    # In a file, `Flat # 4` is a cell.
    if form == "file" and re.search(r"[^\W\d] # \d\w* *(?:[,;\t]|$)", line):
        return line
    return re.sub(r"(^| )#( .*|$)", "", line)


def _is_page(line: str) -> bool:
    return "Page" in line and bool(re.fullmatch(r"\s*Page \d+ of \d+\s*", line))


def _odd_lines(text: str) -> Iterator[int]:
    """The first line, and each that does not start as rows do. A large table has few of them."""
    line, end = 0, 0
    yield line
    for match in re.finditer(r"\n(?![-\"]?(?!sep)[^\W_])", text):
        line, end = line + text.count("\n", end, match.end()), match.end()
        yield line


def _has_no_cells(line: str) -> bool:
    """A blank, a rule, a code fence, a LaTeX command, Excel's `sep=;`, or the size in pandas."""
    line = line.strip()
    if not line.strip(_BLANK):
        return True
    if not line.strip(_RULE):
        return bool(re.search(r"[-=_─━═]{2}|\|:?-:?\|", line))
    return bool(re.match(r'```|\\[a-z]+[^&]*$|"?sep=.?"?$|\[\d+ rows x \d+ columns\]$', line))


def _cells(line: str, separator: str) -> Row:
    if separator == " ":
        return _spaced(line)
    if separator == ", ":
        return _spaced(line.replace(",", " "))
    return _ruled(separator, line) if separator in "|│&" else _delimited(separator, line)


def _spaced(line: str) -> Row:
    if not re.search(r"[^\w\s.+-]|\d [a-z.]", line):
        return line.split() or [""]
    found = [_unquoted(cell).removesuffix(":") for cell in re.findall(_SPACED, line) if cell != ":"]
    return found or [""]


def _ruled(separator: str, line: str) -> Row:
    """A row of a Markdown or LaTeX table, without its emphasis."""
    line = re.sub(r"\\\\.*", "", line) if separator == "&" else line.replace("┃", "│")
    found = line.strip().removeprefix(separator).removesuffix(separator).split(separator)
    emphasis = r"^(?:(\*\*?|__|`|\$)(.+)\1|\\text\w*\{(.*)\})$"
    return [re.sub(emphasis, r"\2\3", cell.strip()) for cell in found]


def _delimited(separator: str, line: str) -> Row:
    if "(" in line and separator == "," and '"' not in line:
        found = re.findall(rf"(?:^|,)((?:{POINT}|[^,])*+)", " " + line)
    elif '"' in line and len(line) < csv.field_size_limit():
        found = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        found = line.split(separator)
    cells = list(map(str.strip, found))
    return list(map(_unquoted, cells)) if re.search("['“‘=]", line) else cells


def _unquoted(cell: str) -> str:
    """Without quotes, or what a spreadsheet puts round a number to keep it as text."""
    match = re.fullmatch(r"""=?"(.*)"|'(.*)'|“(.*)”|‘(.*)’|'([-\d.]+)""", cell)
    return match[match.lastindex or 0].strip() if match else cell
