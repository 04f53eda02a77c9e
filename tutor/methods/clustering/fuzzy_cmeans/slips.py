"""Known mistakes in fuzzy c-means."""

import numpy as np

from tutor.toolkit.method import Slip
from tutor.toolkit.slips import SPACE_SLIPS

from .solver import memberships, weighted_means, weights_of

SLIPS = (
    *SPACE_SLIPS,
    Slip(
        "memberships not raised to m",
        "That weights the points by their memberships. Raise each to the power m first.",
        weights_of,
        lambda shares, _: shares,
    ),
    Slip(
        "divided by the number of points",
        "That divides by the number of points. Divide by the sum of the weights.",
        weighted_means,
        lambda points, weights, _: weights.T @ points / len(points),
    ),
    Slip(
        "divided by the memberships' sum",
        "That divides by the sum of the memberships. They take the power m below the line too.",
        weighted_means,
        lambda points, weights, shares: weights.T @ points / shares.sum(axis=0)[:, None],
    ),
    Slip(
        "sum not divided",
        "That is the weighted sum. Divide it by the sum of the weights.",
        weighted_means,
        lambda points, weights, _: weights.T @ points,
    ),
    Slip(
        "ratio upside down",
        "That gives most to the farthest centroid. The distance to the cluster in hand goes on "
        "top of each ratio.",
        memberships,
        lambda distances, power: memberships(1 / np.maximum(distances, 1e-100), power),
    ),
    Slip(
        "ratio not squared",
        "That uses half the power. Ratios of distances take the power 2/(m − 1).",
        memberships,
        lambda distances, power: memberships(distances, power / 2),
    ),
    Slip(
        "reciprocal forgotten",
        "That is the sum of the ratios. The membership is 1 over it.",
        memberships,
        lambda distances, power: 1 / np.maximum(memberships(distances, power), 1e-50),
    ),
)
