"""A mixture of Gaussians, and its densities."""

from typing import NamedTuple

import numpy as np

from tutor.working.arrays import Bools, Floats
from tutor.working.ties import snap

# A correlation matrix with an eigenvalue this small is singular but for rounding.
FLAT = 1e-12


class Mixture(NamedTuple):
    """k components in d dimensions: k priors, k × d means, and k × d × d covariances."""

    priors: Floats
    means: Floats
    covariances: Floats


def singular(covariances: Floats) -> Bools:
    """Which of these matrices give no density, whatever the units of the features."""
    variances = np.diagonal(covariances, axis1=1, axis2=2)
    spread = np.sqrt(np.where(variances > 1e-200, variances, np.inf))
    correlations = covariances / spread[:, :, None] / spread[:, None, :]
    flat: Bools = np.linalg.eigvalsh(np.nan_to_num(correlations))[:, 0] <= FLAT
    return flat


def scatter(points: Floats, shares: Floats, means: Floats) -> Floats:
    """Σ r (x − μ)(x − μ)ᵀ for each component."""
    across = np.ascontiguousarray(points.T)
    sums = []
    for weights, mean in zip(shares.T, means):
        gaps = across - mean[:, None]
        sums.append((gaps * weights) @ gaps.T)
    return np.array(sums)


def tidied(covariances: Floats, means: Floats) -> Floats:
    """Exactly symmetric, and 0 where there is only what rounding leaves."""
    spread = np.sqrt(np.abs(np.diagonal(covariances, axis1=1, axis2=2)))
    spread = snap(spread, 10 * np.abs(means))
    sizes = spread[:, :, None] * spread[:, None, :]
    even = (covariances + covariances.transpose(0, 2, 1)) / 2
    return np.where(sizes > 0, snap(even, sizes), 0.0)


def squared_distances(points: Floats, mixture: Mixture) -> Floats:
    """(x − μ)ᵀ Σ⁻¹ (x − μ), from each point to each component."""
    across = np.ascontiguousarray(points.T)
    whitening = np.linalg.inv(np.linalg.cholesky(mixture.covariances))
    whitened = (w @ (across - mean[:, None]) for w, mean in zip(whitening, mixture.means))
    return np.array([np.einsum("ij,ij->j", z, z) for z in whitened]).T


def log_peaks(mixture: Mixture) -> Floats:
    """The logarithm of each component's density at its mean."""
    logs: Floats = -np.linalg.slogdet(2 * np.pi * mixture.covariances)[1] / 2
    return logs


def log_densities(points: Floats, mixture: Mixture) -> Floats:
    """Logarithms, as the density of a far point is too small for a float."""
    return log_peaks(mixture) - squared_distances(points, mixture) / 2


def log_likelihood(points: Floats, mixture: Mixture) -> float:
    logs = log_densities(points, mixture) + np.log(mixture.priors)
    return float(np.logaddexp.reduce(logs, axis=1).sum())
