"""Which marks rest on real work. Follow-through is for a slip, and luck earns nothing."""

import math
from collections.abc import Sequence

from tutor.working.entries import Hypotheses

from .marks import Mark, by_entry

# Entries of one value that may be wrong, as a share of all, before they stop being slips.
SLIPS_IN_REAL_WORK = 1 / 4
# A value within this share of the right one is a miscalculation, and not made up.
NEAR = 0.12
# A table shows real work again if it has this many right values, and more right than wrong.
CONVINCING = 3

_UNEARNED = "No marks, since the working before this is mostly wrong."


def credited(marks: Sequence[Mark], unplaced: Sequence[Mark]) -> tuple[list[Mark], bool]:
    """The marks, without credit for what rests on unsound working; and whether any is unsound.

    Working is unsound after an entry that is mostly wrong with no known mistake to explain it,
    unless that is one value among good work. It is sound again from the next right table.
    """
    entries = by_entry(marks)
    mostly_wrong = [_is_mostly_wrong(entry) for entry in entries]
    # Such as a distance to a cluster that this problem never has.
    misplaced = {
        mark.at.rpartition("/")[0] for mark in unplaced if mark.is_unexplained and not mark.unread
    }
    are_slips = sum(mostly_wrong) + len(misplaced) <= max(1, SLIPS_IN_REAL_WORK * len(entries))
    are_slips = are_slips and _shows_work(entries, mostly_wrong)
    found: list[Mark] = []
    unsound = ever_unsound = False
    for entry, is_wrong in zip(entries, mostly_wrong):
        unsound = unsound and not _is_real_work(entry)
        found += map(_unearned, entry) if unsound else entry
        unsound = unsound or (is_wrong and (_errors(entry) > 1 or not are_slips))
        ever_unsound = ever_unsound or unsound
    return found, ever_unsound or not are_slips


def _without_right_zeros(entry: list[Mark]) -> list[Mark]:
    """Anyone can get a 0 right."""
    return [mark for mark in entry if mark.verdict == "wrong" or not mark.is_number or _value(mark)]


def _is_mostly_wrong(entry: list[Mark]) -> bool:
    wrong = [mark for mark in entry if mark.is_unexplained]
    if len(entry) > 1 and all(mark.is_number for mark in entry):
        if _have_one_cause(wrong, entry):
            return False
        wrong = [mark for mark in wrong if not math.isclose(*_values(mark), rel_tol=NEAR)]
    return 2 * len(wrong) > len(_without_right_zeros(entry))


def _errors(entry: list[Mark]) -> int:
    """The same wrong value for the same right one is one error."""
    wrong = [mark for mark in entry if mark.is_unexplained]
    return len({_values(mark) if mark.is_number else mark.at for mark in wrong})


def _have_one_cause(wrong: list[Mark], entry: list[Mark]) -> bool:
    """One row or column of a table that is otherwise right, or one factor throughout."""
    places = zip(*(mark.seen.held.position for mark in wrong if mark.seen))
    lines = [len(set(axis)) for axis in places]
    if (
        len(lines) > 1
        and 1 in lines
        and len(_without_right_zeros(entry)) - len(wrong) >= CONVINCING
    ):
        return True
    factors = [given / own if own else math.inf for given, own in set(map(_values, wrong))]
    alike = all(math.isclose(factor, factors[0], rel_tol=0.03) for factor in factors)
    return len(factors) >= CONVINCING and alike and 0 < abs(factors[0]) < math.inf


def _shows_work(entries: list[list[Mark]], mostly_wrong: list[bool]) -> bool:
    """Whether anything earns before the first wrong entry, or several results do after it."""
    first = mostly_wrong.index(True) if any(mostly_wrong) else len(entries)
    later = [m for entry in entries[first + 1 :] for m in entry if m.earns]
    results = len({_value(m) for m in later if m.is_number})
    results += sum(isinstance(m.seen.filed.entry, Hypotheses) for m in later if m.seen)
    return first > 0 or first >= len(entries) - 1 or results >= CONVINCING


def _is_real_work(entry: list[Mark]) -> bool:
    right = [
        mark for mark in _without_right_zeros(entry) if mark.verdict == "right" and mark.is_number
    ]
    precise = sum(len(f"{abs(_value(mark)):g}".replace(".", "").strip("0")) > 2 for mark in right)
    varied = len({_value(mark) for mark in right})
    return 4 * len(right) > 3 * len(_without_right_zeros(entry)) and (
        precise > 0 or varied >= CONVINCING
    )


def _unearned(mark: Mark) -> Mark:
    if mark.verdict == "wrong":
        return mark._replace(repeated=False, mistake=None)
    return mark._replace(unearned=True, remark=_UNEARNED)


def _values(mark: Mark) -> tuple[float, float]:
    """What was written, and what the student's own working gives."""
    seen = mark.own or mark.true
    assert seen is not None
    return _value(mark), float(seen.held.own)


def _value(mark: Mark) -> float:
    assert mark.seen is not None
    return float(mark.seen.held.claim.value.value)
