"""Known mistakes with the nearest-centroid classifier."""

import numpy as np

from tutor.methods.confusion.slips import WHEN_TESTED
from tutor.methods.method import Slip
from tutor.methods.space.nearest import sums
from tutor.methods.space.slips import FARTHEST, SPACE_SLIPS

from .solver import means

SLIPS = (
    *SPACE_SLIPS,
    FARTHEST,
    Slip(
        "sum not divided",
        "That is the sum of the class's rows. Divide it by their number.",
        means,
        sums,
    ),
    *(
        Slip(
            "divided by the wrong count",
            f"That is the sum divided by {what}. Divide by the number of rows in the class.",
            means,
            wrong,
        )
        for what, wrong in (
            ("the number of all the rows", lambda x, y: sums(x, y) / len(y)),
            ("the number of classes", lambda x, y: sums(x, y) / (np.max(y) + 1)),
        )
    ),
    *WHEN_TESTED,
)
