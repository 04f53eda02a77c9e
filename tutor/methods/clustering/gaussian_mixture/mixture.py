"""A mixture of Gaussians, and its matrix arithmetic at any size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.toolkit.memberships import weighted_means
from tutor.working.arrays import Bools, Floats
from tutor.working.ties import snap

# A correlation matrix with an eigenvalue this small is singular but for rounding.
FLAT = 1e-12


class Mixture(NamedTuple):
    """k components in d dimensions: k priors, k × d means, and k × d × d covariances."""

    priors: Floats
    means: Floats
    variances: Floats


def singular(matrices: Floats) -> Bools:
    """Which of these give no density, whatever the units of the features."""
    variances = np.diagonal(matrices, axis1=1, axis2=2)
    spread = np.sqrt(np.where(variances > 1e-200, variances, np.inf))
    correlations = matrices / spread[:, :, None] / spread[:, None, :]
    return np.linalg.eigvalsh(np.nan_to_num(correlations))[:, 0] <= FLAT


def refitted(points: Floats, shares: Floats, counts: Floats, known: dict[str, Floats]) -> Mixture:
    """The M step, but for the `known` parts."""
    means = known.get("means", weighted_means(points, shares, counts))
    new = Mixture(counts / len(points), means, covariances(points, shares, counts, means))
    return new._replace(**known)


def covariances(points: Floats, shares: Floats, counts: Floats, means: Floats) -> Floats:
    """Σr(x − μ)(x − μ)ᵀ/N: exactly symmetric, and 0 where there is only what rounding leaves."""
    each = zip(_gaps(points, means), shares.T, counts)
    found = np.array([np.multiply(gap, r, out=spare) @ gap.T / n for (gap, spare), r, n in each])
    spread = snap(np.sqrt(np.abs(np.diagonal(found, axis1=1, axis2=2))), 10 * np.abs(means))
    sizes = spread[:, :, None] * spread[:, None, :]
    return np.where(sizes > 0, snap((found + found.transpose(0, 2, 1)) / 2, sizes), 0.0)


def squared_distances(points: Floats, mixture: Mixture) -> Floats:
    """D² = (x − μ)ᵀ Σ⁻¹ (x − μ), from each point to each component."""
    # With Σ = LLᵀ, it is the squared length of z = L⁻¹(x − μ).
    inverses = np.linalg.inv(np.linalg.cholesky(mixture.variances))
    each = zip(_gaps(points, mixture.means), inverses)
    whitened = (np.matmul(inverse, gap, out=spare) for (gap, spare), inverse in each)
    return np.array([np.einsum("ij,ij->j", z, z) for z in whitened]).T


def _gaps(points: Floats, means: Floats) -> Iterator[tuple[Floats, Floats]]:
    """For each mean, x − μ with a column for each point, and a spare array of that shape.

    The next mean overwrites both. On many points, fresh memory costs more than the arithmetic.
    """
    gap, spare = np.empty((2, *points.T.shape))
    for mean in means:
        yield np.subtract(points.T, mean[:, None], out=gap), spare


def log_densities(squared: Floats, mixture: Mixture) -> Floats:
    """From D²."""
    return np.asarray(-np.linalg.slogdet(2 * np.pi * mixture.variances)[1] / 2 - squared / 2)


def normalised(logs: Floats) -> Floats:
    """Each row as shares of its sum, from the logarithms of its values."""
    relative = np.exp(logs - logs.max(axis=1, keepdims=True))
    return np.asarray(relative / relative.sum(axis=1, keepdims=True))
