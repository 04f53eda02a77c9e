"""The text of a pasted table or a CSV file, cut into cells."""

import csv
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Literal

from ..ambiguity import either
from ..cells import POINT, UNITS, is_number
from ..limits import MOST_COLUMNS, MOST_ROWS
from ..nodes import Lazy
from ..refusal import Place, Refusal, quoted
from .grid import Grid, Row, commonest

_BLANK = ' \t,;"|'
_NUMBER_STARTS = {a + b for a in "-0123456789" for b in "0123456789.,"} - {"-.", "-,"}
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
    # Nearly every line of a large table starts with a number, and needs no closer look.
    others = [at for at, line in enumerate(lines) if line[:2] not in _NUMBER_STARTS]
    blank = {at for at in others if not lines[at].strip(_BLANK)}
    if "#" in text:
        # On the first line, `#` may head the serial numbers or start NumPy's header.
        top = list(islice((at for at in range(len(lines)) if at not in blank), 2))
        headed = form == "file" or any(re.match(r"\W*1\b", lines[at]) for at in top[1:])
        spared = top[0] if headed else -1
        lines = [line if at == spared else _uncommented(line) for at, line in enumerate(lines)]
    dropped = blank | {at for at in others if _is_ornament(lines[at])}
    kept = [at for at in range(len(lines)) if at not in dropped]
    pages = re.findall(r"(?m)^\s*(Page \d+ of \d+)\s*$", text) if form == "pasted" else []
    kept = [at for at in kept if lines[at].strip() not in pages] if pages else kept
    lines = [lines[at] for at in kept]

    def place(at: int) -> Place:
        line = start.line and start.line + kept[at]
        return Place(start.file, line, 0, 0, typed[kept[at]])

    places = Lazy(place, range(len(lines)))
    separator = _separator(lines[:50], places, form, mark)
    if separator != ";" and ";" in text and form == "pasted":
        lines = [line.rstrip("; ") for line in lines]
    split = _splitter(separator)
    rows = Lazy(lambda at: split(lines[at]), range(len(lines)))
    grid = Grid(rows, places, form, spaced=separator in (" ", ", "))
    for page in pages:
        grid.leave_out([page])
    if separator in (",", ";", "\t", " "):
        grid.lines, grid.separator = lines, None if grid.spaced else separator
    return grid


def _lines(text: str, start: Place) -> list[str]:
    # A spreadsheet may save its million empty rows too.
    if text.count("\n") > 10 * MOST_ROWS:
        cause = f"there are far more lines than the limit of {MOST_ROWS:,} rows."
        raise Refusal(cause, "Use a part of the data.", Place(start.file))
    lines = text.split("\n")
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


def _uncommented(line: str) -> str:
    if "#" not in line or '"' in line or re.match(r"\s*#\s*[,;\t|]|.*\|\s*$", line):
        return line
    return re.sub(r"(^| )#( .*|$)", "", line)


def _is_ornament(line: str) -> bool:
    """A rule, a code fence, a LaTeX command, Excel's `sep=;`, or the size that pandas prints."""
    line = line.strip()
    if not line.strip(_RULE):
        return not line or bool(re.search(r"[-=_─━═]{2}|\|:?-:?\|", line))
    return line[0] in '`\\s"[' and bool(
        re.match(r'```|\\[a-z]+[^&]*$|"?sep=.?"?$|\[\d+ rows x \d+ columns\]$', line)
    )


def _separator(lines: list[str], places: Sequence[Place], form: str, mark: str | None) -> str:
    """A space stands for any run of spaces, and `, ` for any run of commas and spaces."""
    bare = [re.sub(rf'"[^"]*"|{POINT}', "q", line).strip(" ") for line in lines]

    def is_usual(sign: str) -> bool:
        """Titles and notes lack it, and so may the tip of a triangle."""
        count = sum(sign in line.rstrip(sign if form == "pasted" else "") for line in bare)
        return count > 0 and (2 * count >= len(bare) or count > 2)

    for sign in ("|", "│", "\t", ";"):
        if is_usual(sign) and not (sign in "|;" and _is_in_labels(sign, bare)):
            return " " if sign == "\t" and _tabs_only_align(lines) else sign
    if is_usual("&") and any("\\\\" in line for line in bare):
        return "&"
    if not is_usual(","):
        return " "
    commas = [at for at, line in enumerate(bare) if "," in line]
    if 2 * sum(bool(re.search(r"(?<!\d),|,(?!\d)", bare[at])) for at in commas) > len(commas):
        return ", " if _has_joined_values(bare, ",") else ","
    return _between_digits(bare, commas, places, mark)


def _is_in_labels(sign: str, lines: list[str]) -> bool:
    """Whether commas part the header, which lacks this sign, as they part the rows."""
    return sign not in lines[0] and 0 < lines[0].count(",") == lines[-1].count(",")


def _between_digits(
    lines: list[str], commas: list[int], places: Sequence[Place], mark: str | None
) -> str:
    """Commas that only ever stand between digits may be parting cells, or be inside numbers."""
    words = [word for at in commas for word in lines[at].split() if "," in word]
    if not all(map(is_number, words)):
        return ", " if _has_joined_values(lines, ",") else ","
    counts = [len(lines[at].split()) for at in commas]
    headed = not any(map(is_number, lines[0].split()))
    if mark == "comma" or (max(counts) > 1 and all(re.search(r",\d{3}\b", w) for w in words)):
        return " "
    if max(counts) == 1 and not headed:
        return ","
    if mark:
        return ", "
    if len(words) > len(commas) or (headed and len(lines[0].split()) == counts[-1]):
        return " "
    if headed and len(lines[0].split()) == counts[-1] + 1:
        return ", "
    cause = f"{quoted(words[0])} could be one number or two."
    raise either(cause, "decimal", {"comma": "it is one", "point": "it is two"}, places[commas[0]])


def _has_joined_values(lines: list[str], sign: str) -> bool:
    """Whether most lines have a cell such as `P1 2` or `2 3`, with spaces parting it further."""
    joined = r"\s*(?:[A-Za-z]\d*:?|[-+.\d]+) +(?!\d{3}\b(?<=\d \d{3}))[-+.\d]+(?: +\S+)*\s*"
    count = sum(any(re.fullmatch(joined, cell) for cell in line.split(sign)) for line in lines)
    return 2 * count >= len(lines)


def _tabs_only_align(lines: list[str]) -> bool:
    """Whether the columns come out even only if tabs count as spaces."""
    by_tabs = {line.rstrip().count("\t") for line in lines[1:]}
    by_spaces = {len(line.split()) for line in lines[1:]}
    uneven = (
        len(by_tabs) > 1 and len(by_spaces) == 1 and len(lines[0].split()) >= max(by_spaces) - 1
    )
    width = commonest(line.count("\t") for line in lines)
    from_sheet = all(line.count("\t") == width for line in lines)
    return (uneven and not from_sheet) or _has_joined_values(lines, "\t")


def _splitter(separator: str) -> Callable[[str], Row]:
    if separator == " ":
        return _spaced
    if separator == ", ":
        return lambda line: _spaced(line.replace(",", " "))
    return partial(_ruled if separator in "|│&" else _delimited, separator)


def _spaced(line: str) -> Row:
    if not re.search(r"[^\w\s.+-]|\d [a-z.]", line):
        return line.split() or [""]
    found = [_unquoted(cell).removesuffix(":") for cell in re.findall(_SPACED, line) if cell != ":"]
    return found or [""]


def _ruled(separator: str, line: str) -> Row:
    """A row of a Markdown or LaTeX table, without its emphasis."""
    line = re.sub(r"\\\\.*", "", line) if separator == "&" else line.replace("┃", "│")
    found = line.strip().removeprefix(separator).removesuffix(separator).split(separator)
    emphasis = r"(\*\*?|__|`|\$)(.+)\1|\\text\w*\{(.*)\}"
    return [
        (match[2] or match[3] or "") if (match := re.fullmatch(emphasis, cell)) else cell
        for cell in map(str.strip, found)
    ]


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
