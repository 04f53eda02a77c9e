"""Known mistakes in divisive clustering."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor.methods.clustering.kmeans import slips as kmeans
from tutor.methods.clustering.kmeans.solver import squared_errors as kmeans_errors
from tutor.toolkit.method import Slip
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.working.ties import largest, smallest

from .bisecting import squared_errors
from .diana import gains, largest_gain, mean_to_rest, mean_to_splinter
from .solver import largest_score
from .spanning import longest


def _by(*splits: str) -> Callable[[Any], bool]:
    return lambda problem: problem.split in splits


SLIPS = (
    Slip(
        "most points split first",
        "That is what comes of splitting the cluster with the most points. Its spread decides, "
        "not its size.",
        largest_score,
        lambda splitter, scores, sizes: largest(sizes.astype(float)),
    ),
    Slip(
        "tightest cluster split",
        "That is what comes of splitting the tightest cluster. Split the most spread out.",
        largest_score,
        lambda splitter, scores, _: smallest(splitter.pairs.remoteness(scores)),
        when=_by("kmeans", "diana"),
    ),
    Slip(
        "unsquared SSE",
        "That is the sum of the distances to the mean. The SSE adds their squares.",
        squared_errors,
        lambda points: np.sqrt(squared_errors(points)),
        when=_by("kmeans"),
    ),
    Slip(
        "SSE averaged",
        "That is the mean of the squared distances. The SSE is their sum.",
        squared_errors,
        lambda points: squared_errors(points) / len(points),
        when=_by("kmeans"),
    ),
    Slip(
        "point counted in its own mean",
        "That divides by all the points that remain. Leave the point itself out of the count.",
        mean_to_rest,
        lambda sums, remaining: sums / remaining,
        when=_by("diana"),
    ),
    *(
        Slip(
            "sum not divided",
            "That is the sum. Divide it by the number of points that it runs over.",
            rule,
            lambda sums, _: sums,
            when=_by("diana"),
        )
        for rule in (mean_to_rest, mean_to_splinter)
    ),
    Slip(
        "difference reversed",
        "That is the difference the wrong way round. D is above 0 when a point is nearer to the "
        "splinter group than to the rest.",
        gains,
        lambda *arguments: -gains(*arguments),
        when=_by("diana"),
    ),
    Slip(
        "best-placed point moved",
        "That is what comes of moving the point that fits best where it is. Move the one that "
        "fits worst.",
        largest_gain,
        smallest,
        when=_by("diana"),
    ),
    Slip(
        "shortest edge cut",
        "That is what comes of cutting between the nearest points. Cut between the farthest.",
        longest,
        smallest,
        when=_by("mst"),
    ),
    *(
        slip._replace(when=_by("kmeans"))
        for slip in kmeans.SLIPS
        if slip.rule not in (None, kmeans_errors) and slip not in SPACE_SLIPS
    ),
    *SPACE_SLIPS,
)
