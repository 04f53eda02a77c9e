"""Transactions, from lists, a mapping, pasted rows, a file, or a table of 0 and 1."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import compress, islice
from operator import and_
from typing import NamedTuple, TypeAlias

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.files import TABLE_SUFFIXES, read_text, tidied
from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, Key, flag, raw
from tutor.problem.limits import MOST_BYTES, MOST_COLUMNS, MOST_ROWS
from tutor.problem.nodes import Mapping, Node, Scalar, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, quoted
from tutor.problem.scalars import to_number
from tutor.working.prose import counted

# Words for a transaction, which may head its column or start its name.
NAME = r"(?:t|t?id|tr|txn|trans|transactions?|basket|order|customer|invoice|no|s\.?no)"
_GAP = r" *[|\t] *|(?<![, ])  +"
_CELL = re.compile(r' *(?:"([^"]*)"|([^,;|\t]*)) *(?:[,;|\t]|$)')
# Each has a group for the name, and one for the items.
_BRACKETED = r'([^,{(\[]*?)[\s,:=|]*"?[{(\[<]([^{(\[]*)[})\]>]"?[.,;]?'  # T1 {a, b}
_AFTER_SIGN = r'([^,;|\t"]+?)\s*(?::|->|→| = | [-–] )\s*(.*)'  # T1: a, b
_AFTER_TAB = r"([^,;\t]+)\t([^\t]*[, ][^\t]+)"
_QUOTED = r'"?(\w[\w -]*)"?[,;] ?"([^"]*,[^"]*)"[,;]*'  # T1,"a, b"
Itemset: TypeAlias = tuple[int, ...]
TRANSACTIONS = Key(
    "transactions",
    raw(),
    "The items of each transaction: lists, rows like `T1 a, b`, a 0/1 table, or {file: name.csv}.",
    aliases=("data", "baskets"),
)
LETTERS = Key("letters", flag(), "Whether ABC is three items. Asked for when that is in doubt.")
NAMED = Key("named", flag(), "Whether each row starts with its name. Default: as it looks.")
_ITEMS = r"(?:list|of|items?|sets?|ids?|bought|purchased|products?)"
_HEADING = rf"(?i)(?P<names>{NAME}[\W_]*){{,3}}(?:{_ITEMS}[\W_]*){{1,5}}"
_MARKS = dict.fromkeys(("1", "1.0", "yes", "y", "true", "x", "✓"), True)
_MARKS |= dict.fromkeys(("0", "0.0", "no", "n", "false", "-", ""), False)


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


class Transactions(NamedTuple):
    """Items are numbered in sorted order. `holders` has a bit for each row that holds the item."""

    names: list[str]
    items: list[str]
    rows: list[Itemset]
    holders: list[int]

    def holding(self, itemset: Itemset) -> int:
        return reduce(and_, map(self.holders.__getitem__, itemset))

    def count(self, itemset: Itemset) -> int:
        return self.holding(itemset).bit_count()


def read_transactions(given: Given) -> Transactions:
    rows = list(read_rows(given.need(TRANSACTIONS), given))
    if len(rows) > MOST_ROWS + 1:
        cause = f"there are more than the limit of {MOST_ROWS:,} transactions."
        raise given.refusal(TRANSACTIONS, cause, "Use a part of the data.")
    rows = names_and_items(rows, given)
    if any("NaN" in row.cells for row in rows):
        given.notes.append("`NaN` is read as an empty cell.")
    rows = [row._replace(cells=[c for c in row.cells if c not in ("", "NaN")]) for row in rows]
    rows = _spelt_out(_gathered(rows, given.notes), given)
    if not any(row.cells for row in rows):
        raise given.refusal(TRANSACTIONS, "there are no items.", "Write rows like `T1 a, b`.")
    return _numbered(_names(rows), rows, given)


def _names(rows: list[Row]) -> list[str]:
    names: dict[str, Row] = {}
    for n, row in enumerate(rows, 1):
        name = row.name or f"T{n}"
        if names.setdefault(name, row) is not row:
            cause = f"two transactions are called {quoted(name)}."
            raise Refusal(cause, "Give each one row, with all its items.", row.place)
    return list(names)


def _numbered(names: list[str], rows: list[Row], given: Given) -> Transactions:
    labels: list[str] = []
    codes = given.codes(TRANSACTIONS, [cell for row in rows for cell in row.cells], labels)
    _check_items(labels, given)
    order = sorted(range(len(labels)), key=lambda n: _sorting(labels[n]))
    codes, sizes = np.argsort(order)[codes], [len(row.cells) for row in rows]
    every = iter(codes.tolist())
    itemsets = [tuple(sorted({*islice(every, size)})) for size in sizes]
    if again := [
        name for name, itemset, size in zip(names, itemsets, sizes) if len(itemset) < size
    ]:
        given.notes.append(f"An item that is repeated, as in {again[0]}, counts once.")
    # Eight rows to a byte.
    bits, at = (
        np.zeros((len(labels), len(rows) // 8 + 1), np.uint8),
        np.repeat(range(len(rows)), sizes),
    )
    np.bitwise_or.at(bits, (codes, at // 8), (1 << at % 8).astype(np.uint8))
    holders = [int.from_bytes(line.tobytes(), "little") for line in bits]
    return Transactions(names, [labels[n] for n in order], itemsets, holders)


def _gathered(rows: list[Row], notes: list[str]) -> list[Row]:
    """A shop's records may have a row for each item of a transaction."""
    whole: dict[str, Row] = {}
    if not all(row.name and len(row.cells) == 1 for row in rows):
        return rows
    for row in rows:
        whole.setdefault(row.name, row._replace(cells=[])).cells.extend(row.cells)
    if len(rows) - len(whole) < 2:  # one repeat may be a slip
        return rows
    notes.append("Rows with the same name are one transaction.")
    return list(whole.values())


def _sorting(item: str) -> tuple[bool, float, list[str]]:
    """2 comes before 10, and I2 before I10."""
    parts, value = re.split(r"(\d+)", item.casefold()), to_number(item)
    return value is None, value or 0, [p.zfill(30) if p.isdecimal() else p for p in parts] + [item]


def _check_items(labels: list[str], given: Given) -> None:
    if len(known := set(labels)) > MOST_COLUMNS:
        cause = f"there are {len(labels):,} different items, and the limit is {MOST_COLUMNS:,}."
        raise given.refusal(TRANSACTIONS, cause, "Use a part of the data.")
    for label in labels:
        if sum(map(label.count, "([{")) != sum(map(label.count, ")]}")):
            cause = f"{quoted(label)} has a bracket without its partner."
            raise given.refusal(TRANSACTIONS, cause, "Check the brackets.")
        if " " in label and {*label.split()} <= known | {"and", "&"}:
            fix = f"Put commas between items, or write {quoted(label.replace(' ', '-'))}."
            raise given.refusal(TRANSACTIONS, f"{quoted(label)} could be one item or more.", fix)


def _spelt_out(rows: list[Row], given: Given) -> list[Row]:
    """Under `letters`, ABC is three items."""
    words = [cell for row in rows for cell in row.cells]
    in_doubt = all(len(row.cells) < 2 for row in rows) and all(map(str.isalpha, words))
    if LETTERS not in given and in_doubt and len(word := max(words, key=len, default="")) > 1:
        meanings = {"true": "each letter is an item", "false": "each row has only one item"}
        place = given.place(TRANSACTIONS)
        raise either(f"{quoted(word)} could be one item or more.", LETTERS.name, meanings, place)
    if not given.get(LETTERS):
        return rows
    return [row._replace(cells=[*"".join(row.cells).replace(" ", "")]) for row in rows]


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


def names_and_items(rows: list[Row], given: Given) -> list[Row]:
    """The rows without any heading, and with only items for their cells."""
    named = given.get(NAMED)
    if rows and (heading := re.fullmatch(_HEADING, rows[0].words)):
        rows = rows[1:]
        if heading["names"] and named is None:
            named = True
    elif rows and _numbers_its_columns(rows):
        given.notes.append(f"The line {quoted(rows[0].words)} is taken as a heading.")
        rows = rows[1:]
    elif rows:
        _check_columns(rows[0])
    if not rows:
        return []
    return _from_table(rows, given) or _named(_spaced(rows), named, given.notes)


def _numbers_its_columns(rows: list[Row]) -> bool:
    """`Item 1, Item 2` is a heading, unless a later row has such an item or is of 0 and 1."""
    if not re.fullmatch(r"(?i)(?:item[ _]?\d+ ?){2,}", rows[0].words):
        return False
    later = {cell.lower() for row in rows[1:] for cell in row.cells if cell}
    return not (later <= _MARKS.keys() or any(re.search(r"item[ _]?\d", cell) for cell in later))


def _check_columns(head: Row) -> None:
    """A heading may show that some column holds no items."""
    cells = [cell.lower() for cell in head.cells if cell]
    ids = [bool(re.fullmatch(r"t_?id|transaction[ _]?id", cell)) for cell in cells]
    if any(ids[1:]) or (any(ids) and cells[2:] and {"item", "items"} & {*cells}):
        fix = "Put the transaction's name first, then its items, and remove any other column."
        raise Refusal("some of these columns would be taken for items.", fix, head.place)


def _spaced(rows: list[Row]) -> list[Row]:
    """Where no row has a comma or the like, spaces separate the items."""
    if any(any(row.cells[1:]) for row in rows):
        return rows
    return [row._replace(cells="".join(row.cells).split()) for row in rows]


def _from_table(rows: list[Row], given: Given) -> list[Row]:
    """The rows of a 0/1 table as lists of items, or none if it is no such table."""
    # The first cell of a row may be its name.
    sample = [row.whole[1:] for row in _spaced(rows[:50])[1:]]
    marks = [[cell.lower() for cell in row if cell] for row in sample]
    if COLUMNS not in given and not _are_marks(marks):
        return []
    heads, rows = _headings(_spaced(rows), given)
    has_corner = bool(re.fullmatch(rf"(?i)(?:{NAME}[\W_]*)*", heads[0]))
    firsts = [row.whole[0].lower() for row in rows if row.whole]
    has_names = 2 * sum(first not in _MARKS for first in firsts) > len(rows)
    named = given.get(NAMED, has_corner or has_names)
    if has_corner or (named and len(heads) == max((len(row.whole) for row in rows), default=0)):
        heads = heads[1:]
    # Where no cell says 0, a blank does.
    has_blanks = all(_MARKS.get(cell, True) for row in marks for cell in row)
    return [_marked_items(row, heads, named, has_blanks) for row in rows]


def _are_marks(rows: list[list[str]]) -> bool:
    """Most cells are 0, 1 or the like, and not in the way that items called 1 and x would be."""
    is_mark = [cell in _MARKS for row in rows for cell in row]
    repeats = any(len({*row}) < len(row) or "0" in row for row in rows)
    return repeats and 4 * sum(is_mark) > 3 * len(is_mark)


def _headings(rows: list[Row], given: Given) -> tuple[list[str], list[Row]]:
    """Those of a 0/1 table, and its other rows."""
    if (heads := given.get(COLUMNS)) is None:
        first, *rows = rows
        if all(cell.lower() in _MARKS for cell in first.cells[1:]):
            fix = "Name the items in a first row, or add `columns: [a, b, c]`."
            raise Refusal("this table of 0 and 1 has no names for its items.", fix, first.place)
        heads = first.whole
    is_split = re.fullmatch(rf"(?i){NAME} {NAME}", " ".join(heads[:2]))  # as `Transaction ID` is
    return heads[1:] if is_split and heads[1:] else heads, rows


def _marked_items(row: Row, items: list[str], named: bool, has_blanks: bool) -> Row:
    name, cells = ("".join(row.whole[:1]), row.whole[1:]) if named else ("", row.whole)
    marks = [_MARKS.get(cell.lower()) for cell in cells]
    if has_blanks and re.search("[,;|\t]", row.place.source):
        marks += [False] * (len(items) - len(marks))
    if len(marks) != len(items) or None in marks:
        cause = f"this row needs a 0 or a 1 for each of {counted(len(items), 'item')}."
        fix = f"They start with {quoted(items[0])}." if items else "Name them under `columns`."
        raise Refusal(cause, fix, row.place)
    return Row(name, list(compress(items, marks)), row.place)


def _named(rows: list[Row], named: bool | None, notes: list[str]) -> list[Row]:
    """With the names taken off the rows that start with one, as `T1 a, b` and `T1, a, b` do."""
    if named is False:
        return [Row("", row.whole, row.place) for row in rows]
    split = [row if row.name else _first_word(row) for row in rows]
    # Any other heading stands out above a series of names.
    is_series_below = len(rows) > 2 and len(_stems(split[1:])) == 1
    if is_series_below and _all_differ(split) and not re.search(r"\d", rows[0].words):
        notes.append(f"The line {quoted(rows[0].words)} is taken as a heading.")
        return _named(rows[1:], named, notes)
    if (named := named or _start_with_names(rows, split)) is None:
        cause = f"{quoted(split[0].name)} could be an item, or the name of its transaction."
        meanings = {"true": "each row starts with its name", "false": "there are no names"}
        raise either(cause, NAMED.name, meanings, rows[0].place)
    return split if named else rows


def _start_with_names(rows: list[Row], split: list[Row]) -> bool | None:
    """None where that is in doubt. `split` has the same rows, as they would be if they do."""
    stem, *other_stems = _stems(split)
    is_series = not other_stems and stem.endswith("0")
    bare = [row for row in rows if not row.name]
    if not bare or (is_series and re.fullmatch(rf"(?i){NAME}[-_]?0", stem)):
        return True
    if len(bare) < len(rows):
        have_wide_gaps = all("  " in row.words and not row.cells[1:] for row in bare)
        return True if is_series or have_wide_gaps else None
    items = {cell for row in split for cell in row.cells if cell}
    if not items or not _all_differ(split):
        return False
    if not any(row.cells[1:] and " " not in row.cells[0] for row in rows):
        # Each row has a space before its first comma.
        return True if is_series else None
    if not is_series:
        return False
    if not any(item[-1].isdecimal() for item in items):
        return True
    # The items are numbered too, as in `I1, I2`.
    are_items_too = any(row.name in items for row in split)
    return False if are_items_too and not _count_up(split) else None


def _stems(rows: list[Row]) -> set[str]:
    """T1, T2 and T30 all give T0."""
    return {re.sub(r"\d+$", "0", row.name) for row in rows}


def _all_differ(rows: list[Row]) -> bool:
    return len({row.name for row in rows}) == len(rows) > 1


def _count_up(rows: list[Row]) -> bool:
    return {*np.diff([int(re.sub(r"\D", "", row.name)[:15]) for row in rows])} == {1}


def _first_word(row: Row) -> Row:
    first = "".join(row.cells[:1])
    name, _, rest = first.partition("  " if "  " in first else " ")
    return Row(name.rstrip(".)"), [rest.strip(), *row.cells[1:]], row.place)
