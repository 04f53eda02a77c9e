"""Transactions, from lists, a mapping, pasted rows, a file, or a table of 0 and 1."""

import re
from functools import reduce
from itertools import islice
from operator import and_
from typing import NamedTuple, TypeAlias

import numpy as np

from tutor.problem.ambiguity import either
from tutor.problem.given import Given
from tutor.problem.keys import Key, flag, raw
from tutor.problem.limits import MOST_COLUMNS, MOST_ROWS
from tutor.problem.refusal import Refusal, quoted
from tutor.problem.scalars import to_number

from .naming import names_and_items
from .rows import Row, read_rows

Itemset: TypeAlias = tuple[int, ...]
TRANSACTIONS = Key(
    "transactions",
    raw(),
    "The items of each transaction: lists, rows like `T1 a, b`, a 0/1 table, or {file: name.csv}.",
    aliases=("data", "baskets"),
)
LETTERS = Key("letters", flag(), "Whether ABC is three items. Asked for when that is in doubt.")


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
