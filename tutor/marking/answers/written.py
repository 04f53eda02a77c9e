"""A number as a student wrote it, and the values that it stands for.

It stands for a value that gives it when rounded or cut off at the decimals written. Those are
padded to one decimal, or two below 1, unless there are three significant figures. 0 stands only for
what is 0 to four decimals.
"""

import math
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tutor.problem.cells import UNITS
from tutor.problem.scalars import fold, to_number

ZERO = 0.5e-4
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
# A number, then its unit or a word in brackets. A second number would be a second answer.
_REMARKED = re.compile(
    rf"(?i)([-+]?[\d./]+%?)(?: ?\((?:[a-z][^\d()]{{2,}}|\d+ ?(?:d\.?p|s\.?f)\.?)\)"
    rf"| ?(?:{UNITS.removesuffix('|%')})| (?:iterations?|passes|votes?|units?|bits?|approx)| ?✓)"
)
_UNDEFINED = ("undefined", "n/a", "0/0")


class Written(NamedTuple):
    """It matches from `low` to `high`. `rough` is its last digit's unit, with no padding.

    It is that wide `by_figures` if only three significant figures allow it.
    """

    value: float
    low: float
    high: float
    rough: float = 0.0
    by_figures: bool = False

    def matches(self, value: float) -> bool:
        return self.low <= value <= self.high or (math.isnan(value) and math.isnan(self.value))

    def lacks_digits(self, value: float) -> bool:
        same_sign = value * self.value > 0 or abs(value) < 0.1 * (self.value == 0)
        near = -self.rough / 2 <= abs(value) - abs(self.value) < self.rough
        return same_sign and (near or self.matches(value))

    def needs_figures(self, value: float) -> bool:
        """Whether it matches only as three significant figures, and not to a decimal."""
        return self.by_figures and abs(value - self.value) >= 0.1


@lru_cache(maxsize=10_000)
def written(text: str) -> Written | None:
    text = re.split("[=≈]", fold(text))[-1].replace("−", "-").replace("–", "-").strip()
    text = re.sub(r"^(?:~|about|approx(?:imately|\.)?) *", "", text).rstrip(".… ")
    if remarked := _REMARKED.fullmatch(text):
        text = remarked[1]
    if text in _UNDEFINED:
        return Written(math.nan, math.nan, math.nan)
    text = re.sub(r"^([+-]?\d+),(\d\d?)$", r"\1.\2", text)
    digits = text.removesuffix("%").rstrip()
    if len(digits) < 40 and _DECIMAL.fullmatch(digits):
        return _decimal(Decimal(digits).scaleb(-2 if text.endswith("%") else 0))
    value = to_number(text)
    if value is None:
        from tutor.problem.expressions import evaluate

        value = evaluate(text)
    if value is None:
        return None
    # A form such as √3.79 holds rounded figures, so it is held to three significant ones.
    room = abs(value) * (2e-3 if "." in text else 1e-9) + 1e-12
    return Written(value, value - room, value + room)


def _decimal(number: Decimal) -> Written:
    value, size = float(number), abs(float(number))
    unit = 10.0 ** int(number.as_tuple().exponent)
    if size == 0:
        return Written(0.0, -ZERO, ZERO, unit)
    under, over = min(unit, 0.01 if size <= 1 else 0.1), min(unit, 0.01 if size < 1 else 0.1)
    if len(number.as_tuple().digits) >= 3:
        under = over = unit
    if len(number.normalize().as_tuple().digits) <= 3:
        third = 10.0 ** (number.adjusted() - 2)
        is_round = number.normalize().as_tuple().digits == (1,)
        under, over = max(under, third / 10 if is_round else third), max(over, third)
    noise = size * 1e-12
    low, high = size - under / 2 - noise, size + max(over - noise, noise)
    low, high = (low, high) if value > 0 else (-high, -low)
    return Written(value, low, high, unit, by_figures=over > 0.1)
