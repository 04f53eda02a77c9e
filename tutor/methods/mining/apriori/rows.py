"""Splitting lists, pasted text or a file into rows, each with its cells and any name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tutor.problem.files import TABLE_SUFFIXES, read_text, tidied
from tutor.problem.given import Given
from tutor.problem.limits import MOST_BYTES
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, quoted

# Words for a transaction, which may head its column or start its name.
NAME = r"(?:t|t?id|tr|txn|trans|transactions?|basket|order|customer|invoice|no|s\.?no)"
_GAP = r" *[|\t] *|(?<![, ])  +"
_CELL = re.compile(r' *(?:"([^"]*)"|([^,;|\t]*)) *(?:[,;|\t]|$)')
# Each has a group for the name, and one for the items.
_BRACKETED = r'([^,{(\[]*?)[\s,:=|]*"?[{(\[<]([^{(\[]*)[})\]>]"?[.,;]?'  # T1 {a, b}
_AFTER_SIGN = r'([^,;|\t"]+?)\s*(?::|->|→| = | [-–] )\s*(.*)'  # T1: a, b
_AFTER_TAB = r"([^,;\t]+)\t([^\t]*[, ][^\t]+)"
_QUOTED = r'"?(\w[\w -]*)"?[,;] ?"([^"]*,[^"]*)"[,;]*'  # T1,"a, b"


class Row(NamedTuple):
    name: str
    cells: list[str]
    place: Place

    @property
    def whole(self) -> list[str]:
        """Its cells, after its name if it has one."""
        return [self.name, *self.cells] if self.name else self.cells

    @property
    def words(self) -> str:
        return " ".join(self.whole).strip()


def read_rows(node: Node, given: Given) -> Iterator[Row]:
    file = node
    if isinstance(node, Mapping) and [key.text for key, _ in node.pairs] == ["file"]:
        file = node.pairs[0][1]
    if isinstance(file, Scalar) and (file is not node or file.text.endswith(TABLE_SUFFIXES)):
        path = (given.source.folder / file.text).expanduser()
        yield from _lines(read_text(path, MOST_BYTES, file.place), Place(str(path), 1), given)
    elif isinstance(node, Scalar) and not re.match(r"\s*[\[{]\s*(?:[\[{(]|\w+ *:)", node.text):
        yield from _lines(node.typed or node.text, node.place, given)
    else:
        yield from map(_row, items(node))


def _row(node: Node) -> Row:
    if isinstance(node, Scalar):
        return _line(node.text, node.place)
    if isinstance(node, Mapping) and len(node.pairs) == 1:
        (name, value), *_ = node.pairs
        return _row(value)._replace(name=name.text, place=name.place)
    cells = items(node)
    if not all(isinstance(cell, Scalar) for cell in cells):
        fix = "Write it like `[a, b]` or `T1: [a, b]`."
        raise Refusal(f"{quoted(spelled(node))} is not a list of items.", fix, node.place)
    return Row("", [spelled(cell).strip() for cell in cells], node.place)


def _lines(text: str, start: Place, given: Given) -> Iterator[Row]:
    lines = tidied(text).rstrip().split("\n")
    for n, typed in enumerate(lines):
        place = Place(start.file, start.line and start.line + n, 0, 0, typed)
        if re.fullmatch(r"\w[\w,]*", typed):  # as most lines of a large file are
            yield Row("", typed.split(","), place)
            continue
        # Without the outer bars of a table, or a comment.
        line = re.sub(r"^\|(.*)\|$|(?:^| )# .*", r"\1", typed.strip(" ")).strip(" ")
        if not line.strip("-=_+:|─ \t,") or line.startswith(("```", "sep=")):
            continue
        # Several may share a line: `{a, b}, {c}` or `T1: a, b; T2: c`.
        line = re.sub(r"(?<=[})\]])[,; ]*(?:and )?(?=(?:[^\W\d]+ ?\d+[ :=]*)?[{(\[])", "\n", line)
        line = re.sub(r"[,;] *(?=\w+ ?:)", "\n", line)
        line = line.replace(";", "\n") if len(lines) == 1 else line
        yield from (_line(part, place) for part in line.split("\n") if part.strip())


def _line(line: str, place: Place) -> Row:
    """It has a name if a colon, a bracket or a wider gap sets that apart from its items."""
    # `Transaction 1` is one word.
    line = re.sub(rf"(?i)^({NAME}\B|transaction|tid) (?=\d+\b)", r"\1", line.strip(" "))
    found = (
        re.fullmatch(_BRACKETED, line)
        or re.fullmatch(_AFTER_SIGN, line)
        or re.fullmatch(_AFTER_TAB, re.sub(_GAP, "\t", line))
        or re.fullmatch(_QUOTED, line)
    )
    name, rest = found.groups() if found else ("", line)
    cells = [(a or b).strip() for a, b in _CELL.findall(rest.removesuffix("."))[:-1]]
    cells += [""] * rest.endswith((",", ";", "|", "\t"))
    return Row(name, [c[1:-1] if c[:1] == c[-1:] == "'" else c for c in cells], place)
