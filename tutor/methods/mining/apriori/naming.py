"""Telling items from what is not one: a heading, a row's name, or the marks of a 0/1 table."""

import re
from itertools import compress

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.given import Given
from tutor.problem.keys import COLUMNS, Key, flag
from tutor.problem.refusal import Refusal, quoted
from tutor.working.prose import counted

from .rows import NAME, Row

NAMED = Key("named", flag(), "Whether each row starts with its name. Default: as it looks.")

_ITEMS = r"(?:list|of|items?|sets?|ids?|bought|purchased|products?)"
_HEADING = rf"(?i)(?P<names>{NAME}[\W_]*){{,3}}(?:{_ITEMS}[\W_]*){{1,5}}"
_MARKS = dict.fromkeys(("1", "1.0", "yes", "y", "true", "x", "✓"), True)
_MARKS |= dict.fromkeys(("0", "0.0", "no", "n", "false", "-", ""), False)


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
