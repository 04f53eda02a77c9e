"""A header that only spaces separate, where one heading may have several words."""

import re

from .grid import Row
from .headings import heads_rows

# Words that often end a heading, as in `Sepal Length`.
_SECOND_WORDS = (
    r"(?i)length|width|label|value|score|rate|rating|level|size|status|type|index|count|studied"
    r"|slept|pressure|coordinate|id|no\.?|name|income|durability|computer|tennis|golf"
)


def fitted(words: Row, line: str, width: int) -> Row:
    """The words joined towards `width` headings, surest joins first. It may not get there."""
    if words[0] == "#" and len(words) > width:
        words = words[1:]
    by_gaps = re.split(r"\s{2,}|\t", line.strip())
    # pandas indents its header past the index.
    indexed = line.startswith(" ") or (width > 2 and len(words) != width)
    if len(by_gaps) == width or (len(by_gaps) == width - 1 and indexed and "  " in line):
        return by_gaps
    # `(x, y)` heads a column of points, and `-` beside `+` a class.
    has_point = any(re.fullmatch(r"\(\w+, ?\w+.*\)", word) for word in words)
    if len(words) == width and (has_point or {"+", "-"} <= set(words)):
        return words
    # Height (in cm)
    words = _joined(words, follows=r"[(\[].*|[-/=&]", leads=r".*[(\[][^)\]]*")
    if len(words) > width > 1 and all(word.endswith((")", "]")) for word in words[: width - 1]):
        return [*words[: width - 1], " ".join(words[width - 1 :])]
    # Sl. No.
    first_two = " ".join(words[:2])
    if words[1:] and re.fullmatch(r"(?i)no\.?|id|#|number", words[1]) and heads_rows(first_two):
        words = [first_two, *words[2:]]
    if len(set(words)) == len(words) == width:
        return words
    # Feature 1, and Years of Service
    words = _joined(words, follows=r"\d+|of|in|per", leads=r"(?i)(?:.* )?(?:of|in|per|[-/=&])")
    words = _joined(words, leads=r"(?i)class|target|actual|true|annual", least=width)
    if any(word[:1].isupper() for word in words):
        words = _joined(words, follows=r"[a-z]{2,}.*", least=width)
    return _joined(words, follows=_SECOND_WORDS + r"|\w+ \(.*", least=width, only_pairs=True)


def _joined(
    words: Row, follows: str = "", leads: str = "", least: int = 0, only_pairs: bool = False
) -> Row:
    """Each word that `follows` joins the one before, and each that `leads` the one after.

    At `least` this many are left.
    """
    found, spare = words[:1], len(words) - least
    for word in words[1:]:
        joins = re.fullmatch(follows, word) or re.fullmatch(leads, found[-1])
        if joins and spare > 0 and not (only_pairs and " " in found[-1]):
            found[-1] += " " + word
            spare -= 1
        else:
            found.append(word)
    return found
