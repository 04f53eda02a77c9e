"""Reading hypotheses, in any brackets. They are read as text, since a value may be `<=30`."""

import re
from collections.abc import Sequence

from tutor.problem.nodes import Node, as_text
from tutor.problem.refusal import did_you_mean, listed
from tutor.problem.scalars import canonical, fold
from tutor.working.entries import Hypotheses
from tutor.working.hypotheses import ANY, NONE, Hypothesis, in_order

from .lookup import Misfit

_SIGNS = {"?": ANY, "*": ANY} | dict.fromkeys(("∅", "0", "φ", "ø", "⌀", "phi", "null"), NONE)
_BRACKETS = r"<>()\[\]{}⟨⟩〈〉‹›;\n"
_SPACE = r"[ \t,'\"]*+"
# What ends a hypothesis, or stands between two.
_BREAK = re.compile(rf"(?i)[{_BRACKETS}]|\.?$|and\b|[sgh]\w?\d* *[=:]")
_EMPTY = re.compile(r"(?i)[{\[( ]*(?:∅|φ|ø|phi|null|none|nothing|empty(?: set)?)?[}\]) .]*")
_SAME = ("same", "unchanged", "nochange", "ignore", "ignored")


def read_hypotheses(entry: Hypotheses, node: Node) -> list[Hypothesis]:
    text, width = as_text(node).strip(), len(entry.values)
    nothing = (NONE,) * width
    if canonical(text) in _SAME and entry.before is not None:
        return entry.before
    if _EMPTY.fullmatch(text) and (width > 1 or text.strip("{[ ]}") in ("", "none")):
        return [nothing] if entry.single else []
    found = [nothing if NONE in h else h for h in _hypotheses_in(text, list(entry.values.items()))]
    if entry.single and len(found) != 1:
        raise Misfit(f"Write one hypothesis here; that is {len(found)}.")
    # Where 0 is also a value of every attribute, it stands for ∅ until a row is covered.
    return (
        entry.value if found == [("0",) * width] and entry.value == [nothing] else in_order(found)
    )


def _hypotheses_in(text: str, attributes: Sequence[tuple[str, Sequence[str]]]) -> list[Hypothesis]:
    found: list[Hypothesis] = []
    cells: list[str] = []
    miscounted = Misfit(
        f"A hypothesis has a value or ? for each of {listed([name for name, _ in attributes])}."
    )
    while True:
        text = re.sub(f"^{_SPACE}", "", text)
        is_whole = len(cells) == len(attributes)
        if not is_whole and (cell := _cell(text, *attributes[len(cells)])):
            cells.append(cell[0])
            text = text[cell[1] :]
        elif (end := _BREAK.match(text)) and (is_whole or not cells):
            found += [tuple(cells)] * is_whole
            cells, text = [], text[end.end() :]
            if not text:
                return found
        elif end or is_whole:
            raise miscounted
        else:
            word = re.split(f"[,{_BRACKETS}]", text)[0]
            cells.append(_unknown_value(word.strip(), *attributes[len(cells)]))
            text = text[len(word) :]


def _unknown_value(word: str, name: str, values: Sequence[str]) -> str:
    """A value that the attribute does not have is wrong, unless it may be meant for one it has."""
    if did_you_mean(word, values) or any(fold(value).startswith(fold(word)) for value in values):
        raise Misfit(f"`{word}` is not a value of {name}, which has {listed(values)}.")
    return word


def _cell(text: str, name: str, values: Sequence[str]) -> tuple[str, int] | None:
    """The longest value that the text starts with, and where it ends. A value beats a sign."""
    meanings = _SIGNS | {value: value for value in values}
    for word in sorted(meanings, key=lambda w: (-len(w), not text.startswith(w), w not in values)):
        end = r"(?!\.?\w)" * (word != "?")
        if match := re.match(rf"(?i)(?:{re.escape(name)} *[=:] *)?{re.escape(word)}{end}", text):
            return meanings[word], match.end()
    return None
