"""Known mistakes in the elbow method."""

import numpy as np

from tutor.methods.clustering.kmeans.slips import SLIPS as KMEANS_SLIPS
from tutor.methods.clustering.kmeans.solver import squared_errors
from tutor.toolkit.method import Slip
from tutor.toolkit.slips import SCALING_SLIPS

from .solver import elbows

SLIPS = (
    *SCALING_SLIPS,
    *(slip for slip in KMEANS_SLIPS if slip.rule is squared_errors),
    Slip(
        "chord on the SSE itself",
        "That comes of drawing the chord on the SSE, and not on its logarithm.",
        keys={"chord": "plain"},
        when=lambda problem: problem.log,
        convention=True,
    ),
    Slip(
        "lowest SSE chosen",
        "That is the k of lowest SSE, which is just the largest one tried. Look for the bend.",
        elbows,
        lambda gaps, curve: [int(curve.sse.argmin())],
    ),
    Slip(
        "one before the elbow",
        "That is where the last big fall starts. The elbow is where it lands.",
        elbows,
        lambda gaps, curve: [max(elbows(gaps, curve)[0] - 1, 0)],
    ),
    Slip(
        "largest fall chosen",
        "That is where the SSE falls most, which is nearly always at k = 2. Look for the k after "
        "which it falls little.",
        elbows,
        lambda gaps, curve: [int(np.diff(curve.sse).argmin()) + 1],
    ),
)
