"""The round numbers along an axis."""

import math
from collections.abc import Iterator

from tutor.working.numbers import digits


def tidy_steps(least: float) -> Iterator[float]:
    """1, 2, 5, 10, 20 and so on, from the first that is at least `least`."""
    power = math.floor(math.log10(least))
    while True:
        steps = (float(f"{factor}e{power}") for factor in (1, 2, 5))
        yield from (step for step in steps if step >= least * (1 - 1e-9))
        power += 1


def ticks(low: float, high: float, step: float) -> list[tuple[float, str]]:
    """The multiples of `step` within the range, each with its label."""
    places = max(0, -math.floor(math.log10(step) + 1e-9))
    multiples = range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)
    return [(n * step, digits(n * step, places if n else 0)) for n in multiples]
