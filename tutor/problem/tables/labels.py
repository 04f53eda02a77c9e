"""Labels as codes. Spellings that differ only in case are one label, unless case is the point."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from tutor.working.arrays import Ints

from ..ambiguity import either
from ..cells import label_key
from ..refusal import Place, listed, quoted


def encoded(
    texts: Sequence[str],
    labels: list[str],
    case: str | None,
    notes: list[str],
    place: Callable[[str], Place],
) -> Ints:
    """Each text's index into `labels`, which gains those that are new."""
    distinct = dict.fromkeys(texts)
    spellings: dict[str | float, list[str]] = {}
    for text in dict.fromkeys([*labels, *distinct]):
        spellings.setdefault(label_key(text), []).append(text)
    codes = {label: code for code, label in enumerate(labels)}
    for text in distinct:
        if text in codes:
            continue
        alike = spellings[label_key(text)]
        if text == alike[0] or _stay_apart(alike, case, place(text)):
            codes[text] = len(labels)
            labels.append(text)
            continue
        codes[text] = codes[alike[0]]
        if isinstance(label_key(text), str):
            notes.append(f"{quoted(text)} is read as {quoted(alike[0])}.")
    return np.fromiter(map(codes.__getitem__, texts), np.intp, len(texts))


def _stay_apart(alike: list[str], case: str | None, place: Place) -> bool:
    if not all(map(str.isalpha, alike)):
        return False
    if case:
        return case == "keep"
    # Y, N, T, F and M are initials, whose case says nothing.
    if len(alike[0]) == 1 and alike[0].lower() not in "yntfm":
        cause = f"{listed(map(quoted, alike))} could be one label, or two."
        raise either(cause, "case", {"ignore": "they are one", "keep": "they are two"}, place)
    # Genotypes, such as AA, Aa and aa.
    return bool(re.fullmatch(r"(?i)(?:(\w)\1)+", alike[0]))
