"""Known mistakes in k-means."""

import numpy as np

from tutor.toolkit.method import Slip
from tutor.toolkit.slips import FARTHEST, SPACE_SLIPS

from .solver import latest, means, settled, squared_errors

SLIPS = (
    Slip(
        "last pass not counted",
        "Some courses do not count the last pass, which changes nothing. Here it counts.",
        keys={"count_last": "false"},
        when=lambda problem: problem.count_last,
        convention=True,
    ),
    Slip(
        "empty cluster restarted",
        "Some courses move an empty cluster's centroid to the farthest point. Here it stays.",
        keys={"empty": "farthest"},
        when=lambda problem: not problem.refill,
        convention=True,
    ),
    Slip(
        "stopped early",
        "That is the state before the end. Go on until an assignment repeats.",
        settled,
        lambda moved: True,
    ),
    *SPACE_SLIPS,
    FARTHEST,
    Slip(
        "old centroid counted as a point",
        "That is what comes of counting the old centroid as one more point.",
        means,
        lambda tally, old: (tally.sums + old) / (tally.counts[:, None] + 1),
    ),
    *(
        Slip(
            "divided by the wrong count",
            f"That is the sum divided by {what}. Divide by the number of points in the cluster.",
            means,
            wrong,
        )
        for what, wrong in (
            ("the number of all the points", lambda tally, _: tally.sums / len(tally.points)),
            ("k", lambda tally, _: tally.sums / tally.k),
            ("one too many", lambda tally, _: tally.sums / (tally.counts[:, None] + 1)),
            ("one too few", lambda t, _: t.sums / np.maximum(t.counts[:, None] - 1, 1)),
        )
    ),
    Slip(
        "sum not divided",
        "That is the sum of the points. Divide it by their number.",
        means,
        lambda tally, _: tally.sums,
    ),
    Slip(
        "stale centroids",
        "That is what the previous iteration's centroids give. Measure from the new ones.",
        latest,
        lambda history: history[0],
    ),
    Slip(
        "unsquared SSE",
        "That is the sum of the distances. The SSE adds their squares.",
        squared_errors,
        lambda *arguments: np.sqrt(squared_errors(*arguments)),
    ),
    Slip(
        "SSE averaged",
        "That is the mean of the squared distances. The SSE is their sum.",
        squared_errors,
        lambda points, *rest: squared_errors(points, *rest) / len(points),
    ),
)
