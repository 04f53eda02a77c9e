"""How a number is rounded and written. A fraction or surd is found only when it is the value."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats

MOST_PLACES = 12
# Outside this range a number is written as 6.2e−10.
TINY, HUGE = 1e-5, 1e15
_NOISE = 1e-13


class Notation(NamedTuple):
    """How the reader asked to see numbers. Under `carry`, a result is shown as it is carried."""

    decimals: int = 2
    exact: bool = False
    carry: int | None = None
    extra: int = 0  # more decimals, for operands that need them

    @property
    def figures(self) -> int:
        """The fewest significant figures in a result. What is carried is shown whole."""
        return 2 if self.decimals >= 2 or self.carry is not None else 1


def rounded(values: ArrayLike, places: ArrayLike) -> Floats:
    """Halves go away from zero, as on paper: 2.675 is 2.68."""
    unit = 10.0 ** np.asarray(places)
    size = np.abs(values) * unit
    result: Floats = np.sign(values) * np.floor(size + 0.5 + np.minimum(size * _NOISE, 1e-3)) / unit
    return result + 0.0


def carried(values: ArrayLike, places: int | None) -> Floats:
    """The values as kept by someone who rounds as they go: two significant figures at least.

    With no `places`, nothing is rounded.
    """
    if places is None:
        return np.asarray(values)
    size = np.abs(values)
    usable = np.isfinite(size) & (size > 1e-290)
    leading = np.floor(np.log10(np.where(usable, size, 1.0)))
    kept = rounded(np.where(usable, values, 0.0), np.maximum(places, 1 - leading))
    return np.where(usable, kept, values)


def ends_within(value: float, most: int, noise: float = 1e-11) -> int | None:
    """The number of decimals that write the value exactly, if `most` are enough."""
    for places in range(most + 1):
        if abs(value - round(value, places)) <= abs(value) * noise:
            return places
    return None


def places_for(value: float, decimals: int, figures: int = 2, rivals: Iterable[float] = ()) -> int:
    """Decimals to show: more than asked for if they would hide the value, or a difference."""
    if value == 0 or not math.isfinite(value):
        return 0
    places = max(decimals, figures - 1 - math.floor(math.log10(abs(value))))
    for rival in rivals:
        if abs(rival - value) < 1 and not math.isclose(rival, value, rel_tol=1e-10):
            while places < MOST_PLACES and digits(rival, places) == digits(value, places):
                places += 1
    exactly = ends_within(value, places)
    return places if exactly is None else exactly


def is_plain(value: float) -> bool:
    return value == 0 or TINY <= abs(value) < HUGE


@lru_cache(maxsize=4096)
def digits(value: float, places: int) -> str:
    """The value with exactly that many decimals, and a true minus sign."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if is_plain(value):
        return f"{float(rounded(value, places)):.{places}f}".replace("-", "−")
    mantissa, power = f"{value:.{max(2, min(places - _zeros(value), 13))}e}".split("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(power)}".replace("-", "−")


def _zeros(value: float) -> int:
    return max(0, -math.floor(math.log10(abs(value))))


def as_fraction(value: float) -> Fraction | None:
    """The fraction that the value is, if it has one too simple to be a coincidence."""
    if not is_plain(value):
        return None
    room = abs(value) * _NOISE
    most = int(min(1e6, math.sqrt(1e-5 / room))) if room else 1
    fraction = Fraction(value).limit_denominator(max(most, 1))
    return fraction if abs(fraction - value) <= room else None


def as_surd(value: float) -> tuple[Fraction, int] | None:
    """The value as (c, r), meaning c√r, with no square left in r."""
    if (fraction := as_fraction(value)) is not None:
        return fraction, 1
    square = as_fraction(value * value)
    if not square or square.numerator * square.denominator > 10**9:
        return None
    outside, inside = 1, square.numerator * square.denominator
    for factor in range(2, math.isqrt(inside) + 1):
        if factor * factor > inside:
            break
        while inside % (factor * factor) == 0:
            outside, inside = outside * factor, inside // (factor * factor)
    return Fraction(outside if value > 0 else -outside, square.denominator), inside
