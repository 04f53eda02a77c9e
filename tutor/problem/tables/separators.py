"""What separates the cells of a pasted table or a file."""

import re
from collections.abc import Sequence

from ..ambiguity import either
from ..cells import POINT, is_number
from ..refusal import Place, quoted


def separator_of(lines: list[str], places: Sequence[Place], form: str, mark: str | None) -> str:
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
    """Whether the header lacks this sign, and has as many commas as the rows."""
    return sign not in lines[0] and 0 < lines[0].count(",") == lines[-1].count(",")


def _between_digits(
    lines: list[str], commas: list[int], places: Sequence[Place], mark: str | None
) -> str:
    """Commas that only ever stand between digits may separate cells, or be inside numbers."""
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
    """Whether most lines have a cell such as `P1 2` or `2 3`, which spaces separate further."""
    joined = r"\s*(?:[A-Za-z]\d*:?|[-+.\d]+) +(?!\d{3}\b(?<=\d \d{3}))[-+.\d]+(?: +\S+)*\s*"
    count = sum(any(re.fullmatch(joined, cell) for cell in line.split(sign)) for line in lines)
    return 2 * count >= len(lines)


def _tabs_only_align(lines: list[str]) -> bool:
    """Whether the columns come out even only if tabs count as spaces."""
    by_tabs = {line.rstrip().count("\t") for line in lines[1:]}
    by_spaces = {len(line.split()) for line in lines[1:]}
    even_by_spaces = len(by_spaces) == 1 and len(lines[0].split()) >= max(by_spaces) - 1
    from_sheet = len({line.count("\t") for line in lines}) == 1
    return (len(by_tabs) > 1 and even_by_spaces and not from_sheet) or _has_joined_values(
        lines, "\t"
    )
