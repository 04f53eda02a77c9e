"""What the words of a header say: which belong together, and which head names or classes."""

import re

from ..cells import UNITS
from .grid import Row

_IDS = (
    r"(?:(?:s[lrn]?|ser|serial|roll|reg|row)\.? ?(?:no|num|number|#)|s/n|[rt]?id|names?"
    r"|unnamed: ?\d+|row ?names?)\.?"
)
_SERIAL = r"(?:u?sn|sl|sr|serial|idx|index|no|nr|#|№|.*(?: |\b)(?:no|num|number|code))\.?"
_THINGS = (
    r"(?:data ?)?(?:point|pt|sample|instance|object|item|example|record|row|case|obs|observation"
    r"|individual|subject|person|student|customer|patient|employee|user|day|doc|document|tuple"
    r"|pattern|entry|node|number|num|city|country|i|n)s?\.?"
)
_QUANTITIES = (
    r"age|height|weight|length|width|size|area|time|experience|income|salary|price|score|value"
)
_SECOND_WORDS = (
    r"(?i)length|width|label|value|score|rate|rating|level|size|status|type|index|count|studied"
    r"|slept|pressure|coordinate|id|no\.?|name|income|durability|computer|tennis|golf"
)


def plain(heading: str) -> str:
    """In lower case, with its words apart: `CustomerID` is `customer id`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=I[Dd]$|No\.?$|Num|Code$)|_", " ", heading)
    return " ".join(spaced.lower().split())


def heads_names(heading: str) -> bool:
    """`id`, `Sl. No.`, `Customer ID` and the like, which never head a feature."""
    pattern = rf"{_IDS}|.* (?:id|name)|{_THINGS} ?(?:id|no\.?|number|name|#)"
    return bool(re.fullmatch(pattern, plain(heading)))


def heads_serial(heading: str) -> bool:
    """`No`, `SR` or `EmpNo`, which may head a number for each row, or a measurement."""
    return bool(re.fullmatch(_SERIAL, plain(heading)))


def heads_measure(heading: str) -> bool:
    """`x`, `x1`, `Age`, `Dose (mg)`, or a plural such as `Hours`."""
    return bool(re.fullmatch(rf"\w|.*[(\[].*|.*\d|.*s|(?:.* )?(?:{_QUANTITIES})", plain(heading)))


def heads_things(heading: str) -> bool:
    """`Student` or `Day`, which head names only if the cells look like names."""
    return bool(re.fullmatch(_THINGS, plain(heading)))


def heads_rows(heading: str) -> bool:
    return heads_names(heading) or heads_serial(heading) or heads_things(heading)


def heads_classes(heading: str) -> bool:
    pattern = r"(?:class|label|target|species|cluster|outcome)(?: (?:label|class|name))?|.* label"
    pattern += "|classification"
    return bool(re.fullmatch(pattern, plain(heading)))


def heads_remarks(heading: str) -> bool:
    return bool(re.fullmatch(r"(?:note|comment|remark|description)s?", plain(heading)))


def heads_working(heading: str) -> bool:
    return bool(re.fullmatch(r"(?:\w+ )?distance|rank", plain(heading)))


def unit_of(heading: str) -> str:
    """`Height (cm)` and `height_cm` are in cm."""
    match = len(heading) > 3 and re.search(rf"(?i)[(\[_ ](?:in )?({UNITS}|[mg])s?[)\]]?$", heading)
    return match[1].lower() if match else ""


def is_units(row: Row) -> bool:
    """A second line of a header, such as `(cm) (kg)`."""
    unit = rf"(?i)[(\[].*[)\]]|{UNITS}|units?:?|-|"
    found = [cell for cell in row if not re.fullmatch(unit, cell)]
    return all(cell in ("m", "g", "s", "h") for cell in found) and len(found) < sum(map(bool, row))


def fitted(words: Row, line: str, width: int) -> Row:
    """The words of a header that only spaces part, joined towards `width` headings.

    There may still be too many, or too few.
    """
    if words[0] == "#" and len(words) > width:
        words = words[1:]
    by_gaps = re.split(r"\s{2,}|\t", line.strip())
    # pandas indents its header past the index.
    indexed = line.startswith(" ") or len(words) != width > 2
    if len(by_gaps) == width or (len(by_gaps) == width - 1 and indexed and "  " in line):
        return by_gaps
    if len(words) == width and any(re.fullmatch(r"\(\w+, ?\w+.*\)", word) for word in words):
        return words
    words = _joined(words, r"[(\[].*|[-/=&]", r".*[(\[][^)\]]*", 0)
    if len(words) > width > 1 and all(word.endswith((")", "]")) for word in words[: width - 1]):
        return [*words[: width - 1], " ".join(words[width - 1 :])]
    if len(words) > 1 and re.fullmatch(r"(?i)no\.?|id|#|number", words[1]):
        words = [" ".join(words[:2]), *words[2:]] if heads_rows(" ".join(words[:2])) else words
    if len(set(words)) == len(words) == width:
        return words
    words = _joined(words, r"\d+|of|in|per", r"(?i)(?:.* )?(?:of|in|per|[-/=&])", 0)
    words = _joined(words, "", r"(?i)class|target|actual|true|annual", width)
    if any(word[:1].isupper() for word in words):
        words = _joined(words, r"[a-z]{2,}.*", "", width)
    return _joined(words, _SECOND_WORDS + r"|\w+ \(.*", "", width, exactly=True)


def _joined(words: Row, follows: str, leads: str, least: int, exactly: bool = False) -> Row:
    """Each word that `follows` joins the one before, and each that `leads` the one after."""
    found: Row = []
    spare = len(words) - least
    for word in words:
        single = not exactly or (found and " " not in found[-1])
        joins = found and (re.fullmatch(follows, word) or re.fullmatch(leads, found[-1]))
        if joins and single and spare > 0:
            found[-1] += " " + word
            spare -= 1
        else:
            found.append(word)
    return found
