"""What the words of a header say: which belong together, and which head names or classes."""

import re

from ..cells import UNITS
from ..scalars import canonical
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


def plain(heading: str) -> str:
    """In lower case, with its words apart: `CustomerID` is `customer id`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=I[Dd]$|No\.?$|Num|Code$)|_", " ", heading)
    return " ".join(spaced.lower().split())


def without_unit(heading: str) -> str:
    """What headings are compared by: `Height (cm)` is `height`."""
    return canonical(re.sub(r"[(\[].*", "", heading))


def _says(pattern: str, heading: str) -> bool:
    return bool(heading and re.fullmatch(pattern, plain(heading)))


def heads_names(heading: str) -> bool:
    """`id`, `Sl. No.`, `Customer ID` and the like, which never head a feature."""
    pattern = rf"{_IDS}|.* (?:id|name)|{_THINGS} ?(?:id|no\.?|number|name|#)"
    return _says(pattern, heading)


def heads_serial(heading: str) -> bool:
    """`No`, `SR` or `EmpNo`, which may head a number for each row, or a measurement."""
    return _says(_SERIAL, heading)


def heads_measure(heading: str) -> bool:
    """`x`, `x1`, `Age`, `Dose (mg)`, or a plural such as `Hours`."""
    return _says(rf"\w|.*[(\[].*|.*\d|.*s|(?:.* )?(?:{_QUANTITIES})", heading)


def heads_things(heading: str) -> bool:
    """`Student` or `Day`, which head names only if the cells look like names."""
    return _says(_THINGS, heading)


def heads_rows(heading: str) -> bool:
    return heads_names(heading) or heads_serial(heading) or heads_things(heading)


def heads_classes(heading: str) -> bool:
    word = "class|label|target|species|cluster|outcome"
    return _says(rf"(?:{word})(?: label| class| name)?|classification|.* label", heading)


def heads_remarks(heading: str) -> bool:
    return _says(r"(?:note|comment|remark|description)s?", heading)


def heads_working(heading: str) -> bool:
    return _says(r"(?:\w+ )?distance|rank", heading)


def unit_of(heading: str) -> str:
    """`Height (cm)` and `height_cm` are in cm."""
    match = len(heading) > 3 and re.search(rf"(?i)[(\[_ ](?:in )?({UNITS}|[mg])s?[)\]]?$", heading)
    return match[1].lower() if match else ""


def is_units(row: Row) -> bool:
    """A second line of a header, such as `(cm) (kg)`."""
    unit = rf"(?i)[(\[].*[)\]]|{UNITS}|units?:?|-|"
    found = [cell for cell in row if not re.fullmatch(unit, cell)]
    return all(cell in ("m", "g", "s", "h") for cell in found) and len(found) < sum(map(bool, row))
