"""Transactions, from lists, a mapping, pasted rows, a file, or a table of 0 and 1."""

import re
from collections.abc import Iterator
from functools import reduce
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

Itemset: TypeAlias = tuple[int, ...]
TRANSACTIONS = Key(
    "transactions",
    raw(),
    "The items of each transaction: lists, rows like `T1 a, b`, a 0/1 table, or {file: name.csv}.",
    aliases=("data", "baskets"),
)
NAMED = Key("named", flag(), "Whether each row starts with its name. Default: as it looks.")
LETTERS = Key("letters", flag(), "Whether ABC is three items. Asked for when that is in doubt.")

_NAME = r"(?:t|t?id|tr|txn|trans|transactions?|basket|order|customer|invoice|no|s\.?no)"
_ITEMS = r"(?:list|of|items?|sets?|ids?|bought|purchased|products?)"
_HEADING = rf"(?i)({_NAME}[\W_]*){{,3}}(?:{_ITEMS}[\W_]*){{1,5}}"
_MARKS = dict.fromkeys(("1", "1.0", "yes", "y", "true", "x", "✓"), True)
_MARKS |= dict.fromkeys(("0", "0.0", "no", "n", "false", "-", ""), False)
_GAP = r" *[|\t] *|(?<![, ])  +"
_BETWEEN = re.compile(r' *(?:"([^"]*)"|([^,;|\t]*)) *(?:[,;|\t]|$)')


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


class Row(NamedTuple):
    name: str
    cells: list[str]
    place: Place

    @property
    def words(self) -> str:
        return " ".join([self.name, *self.cells]).strip()


def read_transactions(given: Given) -> Transactions:
    rows = list(_rows(given.need(TRANSACTIONS), given))
    if len(rows) > MOST_ROWS + 1:
        cause = f"there are more than the limit of {MOST_ROWS:,} transactions."
        raise given.refusal(TRANSACTIONS, cause, "Use a part of the data.")
    named = given.get(NAMED)
    if rows and (heading := re.fullmatch(_HEADING, rows[0].words)):
        rows, named = rows[1:], True if heading[1] and named is None else named
    elif rows and _numbers_its_columns(rows):
        given.notes.append(f"The line {quoted(rows.pop(0).words)} is taken as a heading.")
    elif rows:
        _check_columns(rows[0])
    rows = _from_table(rows, given) or _named(_spaced(rows), named, given.notes)
    if any("NaN" in row.cells for row in rows):
        given.notes.append("`NaN` is read as an empty cell.")
    rows = [row._replace(cells=[c for c in row.cells if c not in ("", "NaN")]) for row in rows]
    rows = _spelt_out(_gathered(rows, given.notes), given)
    if not any(row.cells for row in rows):
        raise given.refusal(TRANSACTIONS, "there are no items.", "Write rows like `T1 a, b`.")
    names: dict[str, Row] = {}
    for n, row in enumerate(rows, 1):
        if names.setdefault(row.name or f"T{n}", row) is not row:
            cause = f"two transactions are called {quoted(row.name or f'T{n}')}."
            raise Refusal(cause, "Give each one row, with all its items.", row.place)
    labels: list[str] = []
    codes = given.codes(TRANSACTIONS, [cell for row in rows for cell in row.cells], labels)
    _check_items(labels, given)
    order = sorted(range(len(labels)), key=lambda n: _sorting(labels[n]))
    codes, sizes = np.argsort(order)[codes], [len(row.cells) for row in rows]
    flat, ends = codes.tolist(), np.cumsum(sizes).tolist()
    held = [tuple(sorted({*flat[end - size : end]})) for size, end in zip(sizes, ends)]
    if again := [name for name, row, size in zip(names, held, sizes) if len(row) < size]:
        given.notes.append(f"An item that is repeated, as in {again[0]}, counts once.")
    bits, at = np.zeros((len(labels), len(rows) // 8 + 1), np.uint8), np.arange(len(rows))
    at = at.repeat(sizes)
    np.bitwise_or.at(bits, (codes, at // 8), (1 << at % 8).astype(np.uint8))
    holders = [int.from_bytes(line.tobytes(), "little") for line in bits]
    return Transactions(list(names), [labels[n] for n in order], held, holders)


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


def _gathered(rows: list[Row], notes: list[str]) -> list[Row]:
    """A till's records have a row for each item of a transaction."""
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


def _rows(node: Node, given: Given) -> Iterator[Row]:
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
        line = re.sub(r"^\|(.*)\|$|(?:^| )# .*", r"\1", typed.strip(" ")).strip(" ")
        if not line.strip("-=_+:|─ \t,") or line.startswith(("```", "sep=")):
            continue
        # Several may share a line: `{a, b}, {c}` or `T1: a, b; T2: c`.
        line = re.sub(r"(?<=[})\]])[,; ]*(?:and )?(?=(?:[^\W\d]+ ?\d+[ :=]*)?[{(\[])", "\n", line)
        line = re.sub(r"[,;] *(?=\w+ ?:)" + "|;" * (len(lines) == 1), "\n", line)
        yield from (_line(part, place) for part in line.split("\n") if part.strip())


def _line(line: str, place: Place) -> Row:
    """It has a name if a colon, a bracket or a wider gap sets that apart from its items."""
    line = re.sub(rf"(?i)^({_NAME}\B|transaction|tid) (?=\d+\b)", r"\1", line.strip(" "))
    found = (
        re.fullmatch(r'([^,{(\[]*?)[\s,:=|]*"?[{(\[<]([^{(\[]*)[})\]>]"?[.,;]?', line)
        or re.fullmatch(r'([^,;|\t"]+?)\s*(?::|->|→| = | [-–] )\s*(.*)', line)
        or re.fullmatch(r"([^,;\t]+)\t([^\t]*[, ][^\t]+)", re.sub(_GAP, "\t", line))
        or re.fullmatch(r'"?(\w[\w -]*)"?[,;] ?"([^"]*,[^"]*)"[,;]*', line)
    )
    name, rest = found.groups() if found else ("", line)
    cells = [(a or b).strip() for a, b in _BETWEEN.findall(rest.removesuffix("."))[:-1]]
    cells += [""] * rest.endswith((",", ";", "|", "\t"))
    return Row(name, [c[1:-1] if c[:1] == c[-1:] == "'" else c for c in cells], place)


def _spaced(rows: list[Row]) -> list[Row]:
    """Where no row has a comma or the like, spaces part the items."""
    if any(any(row.cells[1:]) for row in rows):
        return rows
    return [row._replace(cells="".join(row.cells).split()) for row in rows]


def _from_table(rows: list[Row], given: Given) -> list[Row]:
    """The rows of a 0/1 table as lists of items, or none if it is no such table."""
    heads, top = given.get(COLUMNS), _spaced(rows[:50])
    marks = [[cell.lower() for cell in row.cells[not row.name :] if cell] for row in top[1:]]
    every = [cell in _MARKS for row in marks for cell in row]
    repeats = any(len({*row}) < len(row) or "0" in row for row in marks)
    if not heads and not (repeats and 4 * sum(every) > 3 * len(every)):
        return []
    head, *body = rows = _spaced(rows)
    if not heads and all(cell.lower() in _MARKS for cell in head.cells[1:]):
        fix = "Name the items in a first row, or add `columns: [a, b, c]`."
        raise Refusal("this table of 0 and 1 has no names for its items.", fix, head.place)
    body = rows if heads else body
    heads = heads or [head.name] * bool(head.name) + head.cells
    if len(heads) > 1 and re.fullmatch(rf"(?i){_NAME} {_NAME}", " ".join(heads[:2])):
        heads = heads[1:]
    lines = [[row.name] * bool(row.name) + row.cells for row in body]
    has_corner = bool(re.fullmatch(rf"(?i)(?:{_NAME}[\W_]*)*", heads[0]))
    has_names = 2 * sum(line[0].lower() not in _MARKS for line in lines if line) > len(lines)
    named = given.get(NAMED, has_corner or has_names)
    heads = heads[has_corner or (named and len(heads) == max(map(len, lines))) :]
    found, blanks = [], all(_MARKS.get(cell, True) for row in marks for cell in row)
    for row, line in zip(body, lines):
        cells = [cell.lower() for cell in line[named:]]
        if blanks and re.search("[,;|\t]", row.place.source):
            cells += [""] * (len(heads) - len(cells))
        if len(cells) != len(heads) or not {*cells} <= _MARKS.keys():
            cause = f"this row needs a 0 or a 1 for each of {counted(len(heads), 'item')}."
            raise Refusal(cause, f"They start with {quoted(heads[0])}.", row.place)
        held = [item for item, cell in zip(heads, cells) if _MARKS[cell]]
        found.append(Row(line[0] * named, held, row.place))
    return found


def _named(rows: list[Row], named: bool | None, notes: list[str]) -> list[Row]:
    """With the names taken off the rows that start with one, as `T1 a, b` and `T1, a, b` do."""
    if named is False:
        return [Row("", [row.name, *row.cells], row.place) for row in rows]
    split = [row if row.name else _first_word(row) for row in rows]
    stems = [re.sub(r"\d+$", "0", row.name) for row in split]
    firsts = {row.name for row in split}
    differ, is_series = len(firsts) == len(rows) > 1, len({*stems}) == 1 and stems[0][-1:] == "0"
    if differ and rows[2:] and len({*stems[1:]}) == 1 and not re.search(r"\d", rows[0].words):
        notes.append(f"The line {quoted(rows[0].words)} is taken as a heading.")
        return _named(rows[1:], named, notes)
    bare = [row for row in rows if not row.name]
    if named or not bare or (is_series and re.fullmatch(rf"(?i){_NAME}[-_]?0", stems[0])):
        return split
    others = {cell for row in split for cell in row.cells if cell}
    if len(bare) < len(rows):
        if is_series or all("  " in row.words and not row.cells[1:] for row in bare):
            return split
    elif not differ or not others:
        return rows
    elif not any(row.cells[1:] and " " not in row.cells[0] for row in rows):
        # Each row has a space before its first comma.
        if is_series:
            return split
    elif is_series and not any(cell[-1].isdecimal() for cell in others):
        return split
    elif not is_series or (firsts & others and not _count_up(split)):
        return rows
    cause = f"{quoted(split[0].name)} could be an item, or the name of its transaction."
    meanings = {"true": "each row starts with its name", "false": "there are no names"}
    raise either(cause, NAMED.name, meanings, rows[0].place)


def _count_up(rows: list[Row]) -> bool:
    return {*np.diff([int(re.sub(r"\D", "", row.name)[:15]) for row in rows])} == {1}


def _first_word(row: Row) -> Row:
    first = "".join(row.cells[:1])
    name, _, rest = first.partition("  " if "  " in first else " ")
    return Row(name.rstrip(".)"), [rest.strip(), *row.cells[1:]], row.place)


def _spelt_out(rows: list[Row], given: Given) -> list[Row]:
    words = [cell for row in rows for cell in row.cells]
    in_doubt = all(len(row.cells) < 2 for row in rows) and all(map(str.isalpha, words))
    if LETTERS not in given and in_doubt and len(word := max(words, key=len, default="")) > 1:
        meanings = {"true": "each letter is an item", "false": "each row has only one item"}
        place = given.place(TRANSACTIONS)
        raise either(f"{quoted(word)} could be one item or more.", LETTERS.name, meanings, place)
    if not given.get(LETTERS):
        return rows
    return [row._replace(cells=[*"".join(row.cells).replace(" ", "")]) for row in rows]
