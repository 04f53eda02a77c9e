"""Where the names of points go, so that they cover as little as they can. Sizes are in points."""

from collections.abc import Iterator, Mapping

import numpy as np

from tutor.working.arrays import Floats

from .canvas import LETTER, LINE

# From the best side of a point to the worst.
_SIDES = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (-1, 0), (0, -1)])
# On each axis, from the point to the label: less at a corner.
_GAPS = np.where(_SIDES.all(axis=1), 5.5, 9.5)[:, None]


def label_places(
    labels: Mapping[tuple[float, float], str], dots: Floats, lines: list[Floats], size: Floats
) -> Iterator[Floats]:
    """The middle of each label."""
    along = [np.linspace(line[:-1], line[1:], max(2, 120 // len(line))) for line in lines]
    strokes = np.concatenate([np.empty((0, 2)), *(points.reshape(-1, 2) for points in along)])
    # For each label that has its place: its middle, then half its width and height.
    taken = np.empty((0, 4))
    for point, label in labels.items():
        half = np.array([len(label) * LETTER, LINE]) / 2
        middles = point + _SIDES * (half + _GAPS)
        others = dots[np.abs(dots - point).max(axis=1) > 1]
        # For being on a point, near a point, on a line, on a label, and out of the view.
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
