"""Which entries lead to what a part asks for.

A solver carries on with whatever it is handed back. So no method lists what its answers rest on:
each kind of entry is spoilt in turn, and those that change nothing of what is asked are idle.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np

from tutor.marking.engine.runs import Runs, Script, Tape
from tutor.working.entries import (
    Clusters,
    Entry,
    Groups,
    Hypotheses,
    Label,
    Labels,
    Number,
    Numbers,
    Points,
)
from tutor.working.hypotheses import ANY, NONE
from tutor.working.sheet import Filed


def fills(filed: Filed, key: str) -> bool:
    return key in (*filed.answer_path[1:2], filed.entry.key)


def needed(runs: Runs, ask: Sequence[str]) -> list[Filed]:
    """The entries that are asked for, and the steps to them."""
    records = runs.usual.records
    asked = [n for n, filed in enumerate(records) if any(fills(filed, key) for key in ask)]
    # A key that no entry fills is reported at the end.
    reported = [key for key in ask if not any(fills(filed, key) for filed in records)]
    records = records if reported else records[: asked[-1] + 1]
    kinds = {records[n].entry.kind for n in asked}
    if runs.is_large or any(records[n].entry.sums_up for n in asked):
        return list(records)
    spare = echoes(records) - {records[n].place for n in asked}
    first = {filed.entry.kind: filed for filed in records[::-1] if not filed.entry.moot}
    kinds |= set(reported)
    changes: dict[str, set[str]] = {}
    # The latest come first, so that one run usually shows that a kind leads to a needed one.
    for kind, filed in first.items():
        if kind in kinds:
            continue
        changes[kind] = set()
        for tape in _spoilt(runs, filed):
            changes[kind] |= _changed(runs, tape, reported)
            if changes[kind] & kinds:
                kinds.add(kind)
                break
    while more := {kind for kind, changed in changes.items() if changed & kinds} - kinds:
        kinds |= more
    return [filed for filed in records if filed.entry.kind in kinds and filed.place not in spare]


def echoes(records: Sequence[Filed]) -> set[tuple[str, ...]]:
    """The places of final answers that only say again what the working ended with."""
    last = {filed.entry.key: filed.entry for filed in records}
    finals = (f for f in records if not f.path and f.answer_path and f.entry.answer in last)
    return {f.place for f in finals if is_same(f.entry, last[f.entry.answer])}


def _spoilt(runs: Runs, filed: Filed) -> Iterator[Tape]:
    for value in _other_values(filed.entry):
        yield runs.live(Script(forced={filed.place: value}).decide)


def _changed(runs: Runs, tape: Tape, reported: Collection[str]) -> set[str]:
    """The kinds of entry that come out otherwise than usual, or not at all."""
    found = {filed.place: filed.entry for filed in tape.records}
    changed = {
        filed.entry.kind
        for filed in runs.usual.records
        if filed.place not in found or not is_same(filed.entry, found[filed.place])
    }
    usual, answer = (run.answer() if reported else {} for run in (runs.usual, tape))
    return changed | {key for key in reported if answer.get(key) != usual.get(key)}


def is_same(one: Entry[Any], other: Entry[Any]) -> bool:
    if type(one) is not type(other):
        return False
    if isinstance(one, Number | Numbers):
        return np.array_equal(one.value, other.value, equal_nan=True)
    return bool(np.asarray(one.value, object).tolist() == np.asarray(other.value, object).tolist())


def _other_values(entry: Entry[Any]) -> list[Any]:
    """Far enough from its own to turn any decision that rests on it."""
    value = entry.value
    if isinstance(entry, Number):
        return [3 * value + 1, value / 7, -value - 0.01]
    if isinstance(entry, Numbers):
        ramp = np.arange(1, value.size + 1).reshape(value.shape)
        turned = np.nanmax(value, initial=0) + np.nanmin(value, initial=0) - value
        return [turned + 1 / ramp, value * ramp + 1, value / (7 * ramp), -value - 0.01]
    if isinstance(entry, Label | Labels):
        return [(value + 1) % len(entry.among.names)]
    if isinstance(entry, Clusters):
        return [np.roll(value, 1), np.arange(len(value)) % max(entry.k, 1)]
    if isinstance(entry, Hypotheses):
        return [[(sign,) * len(entry.values)] for sign in (ANY, NONE)]
    assert isinstance(entry, Points | Groups)
    size = len(entry.rows.names)
    if isinstance(entry, Points):
        return [[(row + n) % size for row in value] or [0] for n in (1, size // 2)]
    others = [list(rows) for rows in entry.among if list(rows) not in value]
    if others:
        return [[*value[:-1], others[-1]]]
    rows = [row for group in value for row in group]
    return [[rows[:1], rows[1:]], [rows[:-1], rows[-1:]]]
