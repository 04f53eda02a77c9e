"""Which marks rest on real work. Follow-through is for a slip, and luck earns nothing."""

from collections.abc import Sequence
from itertools import groupby

from tutor.working.entries import Number, Numbers

from .marks import Mark

# Entries of one value that may be wrong, as a share of all, before they stop being slips.
SLIPS_IN_REAL_WORK = 1 / 5
# A table shows real work again if it has this many right values, and more right than wrong.
CONVINCING = 3

_UNEARNED = "No marks, since the working before this is mostly wrong."


def judged(marks: Sequence[Mark], unplaced: Sequence[Mark]) -> tuple[list[Mark], bool]:
    """The marks, without credit for what rests on lost working; and whether any was lost.

    Working is lost at an entry that is mostly wrong with no known mistake to explain it, unless
    that is one value among work that is otherwise sound. It is found again at a right table.
    """
    entries = [list(group) for _, group in groupby(marks, lambda mark: mark.entry)]
    astray = [_is_astray(entry) for entry in entries]
    # Such as a distance to a cluster that this problem never has.
    misplaced = {
        mark.at.rpartition("/")[0] for mark in unplaced if mark.is_unexplained and not mark.unread
    }
    are_slips = sum(astray) + len(misplaced) <= max(1, SLIPS_IN_REAL_WORK * len(entries))
    found: list[Mark] = []
    lost = ever = False
    for entry, is_astray in zip(entries, astray):
        lost = lost and not _convinces(entry)
        found += map(_unearned, entry) if lost else entry
        lost = lost or (is_astray and (sum(m.is_unexplained for m in entry) > 1 or not are_slips))
        ever = ever or lost
    return found, ever or not are_slips


def _telling(entry: list[Mark]) -> list[Mark]:
    """Without the zeros, which anyone can get right."""
    return [
        mark for mark in entry if mark.verdict == "wrong" or not _is_number(mark) or _value(mark)
    ]


def _is_astray(entry: list[Mark]) -> bool:
    return 2 * sum(mark.is_unexplained for mark in entry) > len(_telling(entry))


def _convinces(entry: list[Mark]) -> bool:
    right = [mark for mark in _telling(entry) if mark.verdict == "right" and _is_number(mark)]
    precise = sum(len(f"{abs(_value(mark)):g}".replace(".", "").strip("0")) > 2 for mark in right)
    varied = len({_value(mark) for mark in right})
    return 4 * len(right) > 3 * len(_telling(entry)) and (precise > 0 or varied >= CONVINCING)


def _unearned(mark: Mark) -> Mark:
    if mark.verdict == "wrong":
        return mark._replace(repeated=False, mistake=None)
    return mark._replace(unearned=True, remark=_UNEARNED)


def _is_number(mark: Mark) -> bool:
    return mark.seen is not None and isinstance(mark.seen.filed.entry, Numbers | Number)


def _value(mark: Mark) -> float:
    assert mark.seen is not None
    return float(mark.seen.held.claim.value.value)
