"""Where the names of points go, so that they cover as little as they can. Sizes are in points."""

from collections.abc import Iterator, Mapping

import numpy as np

from tutor.working.arrays import Floats

from .canvas import LETTER, LINE

# From the best side of a point to the worst.
_SIDES = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)])


def placed(
    labels: Mapping[tuple[float, float], str], dots: Floats, strokes: Floats, size: Floats
) -> Iterator[Floats]:
    """The middle of each label. `strokes` are points all along the lines."""
    taken = np.empty((0, 4))
    for point, label in labels.items():
        half = np.array([len(label) * LETTER, LINE]) / 2
        gaps = np.where(np.abs(_SIDES).sum(axis=1) == 2, 5.5, 9.5)[:, None]
        middles = point + _SIDES * (half + gaps)
        others = dots[np.abs(dots - point).max(axis=1) > 1]
        cost = (
            10 * _covered(middles, half + 5, others)
            + 2 * _covered(middles, half + 11, others)
            + 3 * (_covered(middles, half + 1, strokes) > 0)
            + 12 * _covered(middles, half + taken[:, 2:], taken[:, :2])
            + 6 * ((middles < half) | (middles > size + 12 - half)).any(axis=1)
        )
        best = middles[cost.argmin()]
        taken = np.vstack([taken, [*best, *half]])
        yield best


def _covered(middles: Floats, reach: Floats, points: Floats) -> Floats:
    """How many of the points are within reach of each middle."""
    counts: Floats = (np.abs(points - middles[:, None]) < reach).all(axis=2).sum(axis=1)
    return counts
