"""Known mistakes in EM."""

import numpy as np

from tutor.toolkit.method import Slip
from tutor.working.arrays import Floats

from .mixture import Mixture, log_densities, log_peaks, scatter, squared_distances
from .solver import covariances, normalised, priors_of, weighted_means, with_priors


def _powered(points: Floats, mixture: Mixture, power: float) -> Floats:
    return log_densities(points, mixture._replace(covariances=mixture.covariances**power))


def _hardened(logs: Floats) -> Floats:
    return np.asarray(np.eye(logs.shape[1])[logs.argmax(axis=1)])


SLIPS = (
    Slip(
        "variance taken for σ",
        "That squares the variance, as if it were the standard deviation. It is σ² already.",
        log_densities,
        lambda points, mixture: _powered(points, mixture, 2),
        when=lambda problem: problem.one_feature,
    ),
    Slip(
        "σ taken for the variance",
        "That puts the standard deviation where the variance belongs.",
        log_densities,
        lambda points, mixture: _powered(points, mixture, 0.5),
        when=lambda problem: problem.one_feature,
    ),
    Slip(
        "half left out of the exponent",
        "That leaves the 2 out of the exponent's denominator.",
        log_densities,
        lambda points, mixture: log_peaks(mixture) - squared_distances(points, mixture),
    ),
    Slip(
        "density not normalised",
        "That is the exponential alone. Divide it by the square root below the line.",
        log_densities,
        lambda points, mixture: -squared_distances(points, mixture) / 2,
    ),
    Slip(
        "priors left out",
        "That shares the point by the densities alone. Multiply each by its prior first.",
        with_priors,
        lambda logs, _: logs,
    ),
    Slip(
        "memberships not normalised",
        "That is prior × density. Divide it by the sum over the components.",
        normalised,
        np.exp,
    ),
    Slip(
        "hard assignment",
        "That gives each point wholly to one component, as k-means would. EM shares it.",
        normalised,
        _hardened,
    ),
    Slip(
        "divided by n",
        "That divides by the number of points. Divide by N, the sum of the memberships.",
        weighted_means,
        lambda points, shares, _: shares.T @ points / len(points),
    ),
    Slip(
        "divided by n",
        "That divides by the number of points. Divide by N, the sum of the memberships.",
        covariances,
        lambda points, shares, _, means, old: scatter(points, shares, means) / len(points),
    ),
    Slip(
        "old mean in the variance",
        "That measures from the old mean. Update the mean first, and measure from the new one.",
        covariances,
        lambda x, r, counts, means, old: covariances(
            x, r, counts, old.means if old else means, old
        ),
    ),
    Slip(
        "σ given for the variance",
        "That is the standard deviation. The variance is its square.",
        covariances,
        lambda *arguments: np.sqrt(covariances(*arguments)),
        when=lambda problem: problem.one_feature,
    ),
    Slip(
        "priors by head count",
        "That counts whole points. A prior is the sum of the memberships, divided by n.",
        priors_of,
        lambda _, shares: _hardened(shares).mean(axis=0),
    ),
)
