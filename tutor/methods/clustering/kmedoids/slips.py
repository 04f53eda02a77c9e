"""Known mistakes in k-medoids."""

from tutor.toolkit.method import Slip
from tutor.toolkit.slips import FARTHEST, SPACE_SLIPS

from .solver import assigned, cost_change, goes_on, improves, to_beat, total_cost

SLIPS = (
    Slip(
        "worse swap kept",
        "That is what comes of keeping a swap that raises the cost. Undo it.",
        improves,
        lambda new, old: True,
    ),
    Slip(
        "better swap undone",
        "That is what comes of undoing a swap that lowers the cost. Keep it.",
        improves,
        lambda new, old: False,
    ),
    Slip(
        "stopped early",
        "That is the state after one round. Go on until no swap lowers the cost.",
        goes_on,
        lambda lowest, cost, n: n == 1 and improves(lowest, cost),
    ),
    Slip(
        "no swap made",
        "That leaves the medoids as they were. A swap lowers the cost, so make it.",
        goes_on,
        lambda lowest, cost, n: False,
    ),
    *SPACE_SLIPS,
    FARTHEST,
    Slip(
        "points not reassigned",
        "That keeps the clusters from before the swap. Assign every point again.",
        assigned,
        lambda tied, before: before.clusters if before else assigned(tied, before),
    ),
    Slip(
        "old medoid left out",
        "That leaves out the old medoid. It is an ordinary point now, with a distance to pay.",
        total_cost,
        lambda each, outgoing: each.sum() - each[outgoing].sum(),
    ),
    Slip(
        "squared cost",
        "That adds the squares of the distances, as k-means does. Add the distances themselves.",
        total_cost,
        lambda each, _: each @ each,
    ),
    Slip(
        "cost averaged",
        "That is the mean distance. The cost is the total.",
        total_cost,
        lambda each, _: each.mean(),
    ),
    *(
        Slip(
            "compared with the wrong cost",
            f"That compares with {what}. Compare with the cost of the medoids that stand.",
            to_beat,
            wrong,
        )
        for what, wrong in (
            ("the first cost", lambda _, every: every[0]),
            ("a swap that was undone", lambda _, every: every[-1]),
        )
    ),
    Slip(
        "sign of S",
        "That is the old cost less the new. S is the new cost less the old.",
        cost_change,
        lambda new, old: old - new,
    ),
)
