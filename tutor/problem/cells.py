"""What one cell holds: a number however a table writes it, a gap, or a label."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from .ambiguity import Ambiguity, either
from .limits import LARGEST, SMALLEST
from .refusal import Fault, Place, quoted
from .scalars import fold, to_number

GAPS = frozenset(("", "?", "??", "???", "null", "na", "n/a", "nan", "<na>", "#n/a", "~"))
# These may be labels too, so they are gaps only among numbers.
DASHES = frozenset(("-", "--", "---", "_", "__", ".", "none", "missing"))
UNITS = r"cm|mm|km|kgs?|mg|ml|lbs?|ft|yrs?|years?|hrs?|hours?|mins?|secs?|°[CF]?|%"
# Brackets with a comma in them, or with two numbers.
POINT = r"[(\[{][^()\[\]{},]*+,[^()\[\]{}]*+[)\]}]|[(\[{] *[-+−.\d]+(?: +[-+−.\d]+)+ *[)\]}]"
# A sign, a currency, the digits and a unit.
_NUMERAL = (
    r"(?i)([-+−–]?)((?:[$£€₹¥]|rs\.?)?) ?([-+−–]?[.,]?\d(?:[\d.,'’ ]*\d)?(?:e[-+]?\d+)?) ?"
    rf"({UNITS}|(?-i:[mgshkK])|in|€|)"
)
# A number with its thousands marked, by its decimal mark. India writes 1,20,500.
_GROUPED = {
    "point": r"[-+]?[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:[,'’ ]\d{3})+)(?:\.\d+)?",
    "comma": r"[-+]?[1-9]\d{0,2}(?:[.'’ ]\d{3})+(?:,\d+)?",
}
_SPREADSHEET_ERROR = r"#[A-Z][A-Z/0]+[!?]"
BITS = dict.fromkeys(("y", "yes", "t", "true", "p", "positive", "present", "+"), "1")
BITS |= dict.fromkeys(("n", "no", "f", "false", "negative", "absent", "-"), "0")
_MOST_CLASSES = 30


class Style(NamedTuple):
    """How a table's cells are written: the values of the keys of these names, or None.

    With `bits`, yes and no stand for 1 and 0.
    """

    decimal: str | None = None
    slash: str | None = None
    na: str | None = None
    case: str | None = None
    bits: bool = False


@lru_cache(maxsize=4096)
def is_gap(text: str) -> bool:
    word = fold(text)
    return word in GAPS or word in DASHES


def is_point(text: str) -> bool:
    return text.startswith(("(", "[", "{")) and bool(re.fullmatch(POINT, text))


def points_in(text: str) -> list[str]:
    return re.findall(POINT, text) if "(" in text or "[" in text or "{" in text else []


def is_query(text: str) -> bool:
    return bool(text) and not text.strip("?_")


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    return to_number(text) is not None or any(read(text, mark) for mark in _GROUPED)


@lru_cache(maxsize=4096)
def is_word(text: str) -> bool:
    """Not a number, a gap, or a mistyped number such as `1O` or `(2`."""
    mistyped = r"[(\[{]?[-+]?\d[\d.,]*+\w?\d*+[)\]};:]?|\.\.+|…|" + _SPREADSHEET_ERROR
    if is_gap(text) or is_number(text):
        return False
    return text[0].isalpha() or not re.fullmatch(mistyped, text)


def read(text: str, mark: str | None) -> tuple[float, str] | None:
    """The value and unit of `2.5`, `$40,000`, `33,6 kg` or `√2`, with this decimal mark."""
    unit = ""
    if not any(map(str.isdecimal, text)):
        value = to_number(text)
    elif numeral := _numeral(text, mark):
        value, unit = to_number(numeral[0]), numeral[1]
    # Nothing else is arithmetic: `31-40` is a range, and `2024-01-05` a date.
    elif re.search(r"√|sqrt|\^|× ?10|π|\bpi\b", text):
        from .expressions import evaluate

        value = evaluate(text)
    else:
        value = to_number(text)
    return None if value is None else (value, unit)


def _numeral(text: str, mark: str | None) -> tuple[str, str] | None:
    """The digits, as Python writes them, and the unit."""
    if mark != "comma" and text.replace(".", "", 1).isdecimal():
        return text, ""
    is_name = text[0].isalpha() and text[:2].lower() != "rs"
    if is_name or len(text) >= 60 or not (match := re.fullmatch(_NUMERAL, text)):
        return None
    sign, currency, digits, unit = match.groups()
    digits = (sign + digits).replace("−", "-").replace("–", "-")
    if re.fullmatch(_GROUPED["comma" if mark == "comma" else "point"], digits):
        digits = re.sub(r"[.'’ ]" if mark == "comma" else r"[,'’ ]", "", digits)
    return digits.replace(",", ".") if mark == "comma" else digits, currency.rstrip(
        "."
    ) + unit.lower()


def value_of(text: str, mark: str | None) -> float:
    """NaN if it is no number."""
    number = read(text, mark)
    return number[0] if number else math.nan


def same_unit(one: str, other: str) -> bool:
    """`yr` is `years`. No unit is any unit, but a bare number beside `40K` may be in thousands."""
    if one == other:
        return True
    spelt = [re.sub(r"(?<=\w)s$|(?<=y)ea|(?<=h)(?:ou)?r|(?<=^s)ec", "", u) for u in (one, other)]
    return spelt[0] == spelt[1] or (not (one and other) and not (one + other).endswith("k"))


def decimal_mark(cells: Iterable[str], signs: str = ",") -> str | None:
    """`point` or `comma`; or None if one of the `signs`, as in `1,250`, could be either."""
    marks: set[str] = set()
    doubtful = []
    for cell in islice((cell for cell in cells if "," in cell or "." in cell), 5000):
        point, comma = read(cell, "point"), read(cell, "comma")
        if point and comma and point != comma:
            doubtful.append(cell)
        elif point or comma:
            marks.add("point" if point else "comma")
    if "comma" in marks and ("point" not in marks or not doubtful):
        return "comma"
    # Nobody writes every decimal as 40,000, or dollars with a decimal comma.
    plain = (re.search(r",000\b|[$£₹]", c) or not set(signs) & set(c) for c in doubtful)
    return "point" if marks == {"point"} or (not marks and all(plain)) else None


def either_mark(text: str, place: Place) -> Ambiguity:
    sign, other = ("comma", "point") if "," in text else ("point", "comma")
    cause = f"the {sign} in {quoted(text)} could mark decimals or thousands."
    return either(cause, "decimal", {sign: "it marks decimals", other: "it marks thousands"}, place)


def in_range(value: float) -> bool:
    return not value or SMALLEST <= abs(value) <= LARGEST


def out_of_range(text: str, value: float) -> Fault:
    cause = f"{quoted(text)} is too {'large' if abs(value) > 1 else 'small'} to work with."
    fix = f"Change the units, so that sizes lie between {SMALLEST:g} and {LARGEST:g}."
    return Fault(cause, fix)


def not_a_number(text: str) -> Fault:
    if not text:
        return Fault("a value is missing.", "Fill it in, or remove the row.")
    meant = text.translate(str.maketrans("OolI", "0011"))
    fix = "Write a number such as 2.5, -3 or 1/3."
    if fold(text) in GAPS:
        fix = "Fill it in, or remove the row. `method: knn-impute` estimates missing values."
    elif re.fullmatch(_SPREADSHEET_ERROR, text):
        return Fault(f"this cell holds the error {quoted(text)}.", "Correct it in the spreadsheet.")
    elif not text.strip(".…"):
        fix = "The table was cut short when it was printed. Paste all of it, or save it as CSV."
    elif to_number(meant) is not None and re.search(r"\d", text):
        fix = f"Did you mean `{meant}`?"
    elif " " in text and all(map(is_number, text.split())):
        fix = "Put a comma between values, and brackets round each point: `(1, 2) (3, 4)`."
    return Fault(f"{quoted(text)} is not a number.", fix)


def label_key(text: str) -> str | float:
    """What labels are compared by: `No` is `no`, and `+1` is `1.0`, but `01` is not `1`."""
    value = to_number(text) if len(text) < 16 and not re.match(r"0\d", text) else None
    if value is not None:
        return value
    words = " ".join(fold(text).split())
    return re.sub(r"(?<=\w\w)\.$", "", words) if words.endswith(".") else words


def slashed(cell: str) -> list[str]:
    """The two numbers of `120/80`; or else the cell alone."""
    return cell.split("/") if re.fullmatch(r"\d+/\d+", cell) else [cell]


def are_numbers(column: list[str]) -> bool:
    """Whether at least half of the cells are, gaps apart."""
    kinds = [is_number(cell) for cell in column if not is_gap(cell)]
    return any(kinds) and 2 * sum(kinds) >= len(kinds)


def are_words(column: list[str]) -> bool:
    return any(map(is_word, column)) and not any(map(is_number, column))


def are_bits(column: list[str]) -> bool:
    return all(fold(cell) in BITS or cell in ("0", "1", "") for cell in column)


def are_classes(column: list[str], even: bool = False) -> bool:
    """A few labels or whole numbers that repeat. If `even`, several, about equally common."""
    counts = Counter(label_key(cell) for cell in column if not is_gap(cell))
    kinds, rows = len(counts), counts.total()
    shares = [kinds * count / rows for count in counts.values()]
    if even and (kinds < 2 or kinds == rows or min(shares) < 0.2 or max(shares) > 3):
        return False
    numbers = [key for key in counts if isinstance(key, float)]
    whole = all(number.is_integer() for number in numbers)
    if kinds <= 2:
        return whole or rows > 3
    in_a_run = len(numbers) == kinds and max(numbers) - min(numbers) == kinds - 1
    # Scattered numbers may repeat by chance, so they must do so more often.
    repeats = kinds < rows if in_a_run or not numbers else 2 * kinds <= rows
    return whole and repeats and (kinds <= _MOST_CLASSES or in_a_run)


def are_distinct(column: list[str]) -> bool:
    return len(set(map(fold, column))) == len(column)


def is_serial(column: list[str], any_start: bool = False) -> bool:
    """0, 1, 2, ... or 1, 2, 3, ..., perhaps with a full stop or a bracket after each."""
    numbers = [cell.rstrip(".)") for cell in column]
    if not numbers or not all(number.isdecimal() and len(number) < 19 for number in numbers):
        return False
    start = int(numbers[0])
    return (any_start or start < 2) and all(int(n) == at for at, n in enumerate(numbers, start))
