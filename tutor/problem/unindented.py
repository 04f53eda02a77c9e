"""Lines that were typed under their key with no indent."""

import re

from .nodes import Mapping, Pair, Scalar, is_empty

_STEPS = ("iteration", "iter", "step", "merge", "split", "query", "epoch", "swap", "row")


def with_rows_gathered(pairs: list[Pair]) -> list[Pair]:
    """`data:`, `A1: 2, 10`, `A2: 2, 5` are one key to the eye, though three to YAML."""
    found: list[Pair] = []
    at = 0
    steps_lack_indent = all(is_empty(value) for key, value in pairs if _is_step(key))
    while at < len(pairs):
        key, value = pairs[at]
        count = 0
        if is_empty(value) and _is_step(key):
            count = _entries_from(pairs, at + 1) if steps_lack_indent else 0
        elif is_empty(value) and len(key.text) > 3 and not _stem(key.text):
            count = _rows_from(pairs, at + 1)
        rows = pairs[at + 1 : at + 1 + count]
        found.append((key, Mapping(with_rows_gathered(rows), rows[0][0].place) if rows else value))
        at += 1 + count
    return found


def _is_step(key: Scalar) -> bool:
    """`Iteration 2` or `merge 1`, in an answer file."""
    return _stem(key.text).lower() in _STEPS


def _entries_from(pairs: list[Pair], start: int) -> int:
    """How many keys there are before the next step, or the final answer."""
    end = start
    while end < len(pairs) and not _is_step(key := pairs[end][0]):
        if key.text.lower().endswith("answer"):
            break
        end += 1
    return end - start


def _rows_from(pairs: list[Pair], start: int) -> int:
    """How many names in a row are of one series, which no misspelt key would be."""
    end = start + 1
    while end < len(pairs) and _follows(pairs[end - 1], pairs[end]):
        end += 1
    return end - start if end > start + 1 else 0


def _follows(one: Pair, other: Pair) -> bool:
    """A and B, A3 and B1, or Cluster 1 and Cluster 2; but not the steps of an answer."""
    a, b = one[0].text, other[0].text
    if any(isinstance(value, Mapping) or is_empty(value) for _, value in (one, other)):
        return False
    if len(a) == len(b) == 1 and ord(b) == ord(a) + 1:
        return True
    return bool(_stem(a)) and _stem(a) == _stem(b)


def _stem(name: str) -> str:
    """What a numbered name shares with the others of its series."""
    match = re.fullmatch(r"([^\W\d]*) ?[-+−]?\d+", name)
    if not match:
        return ""
    # A1, A2 and B1 are one series.
    return match[1] if len(match[1]) > 1 else "x"
