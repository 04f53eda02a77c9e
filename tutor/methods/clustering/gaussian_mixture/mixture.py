"""A mixture of Gaussians: its matrix arithmetic at any size, and its picture."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.toolkit.space import Space
from tutor.working.arrays import Bools, Floats, Ints
from tutor.working.figures import Dots, Path, Plot
from tutor.working.ties import snap
from tutor.working.view import View

# A correlation matrix with an eigenvalue this small is singular but for rounding.
FLAT = 1e-12
# How many standard deviations a bell curve is drawn out to, and an oval is drawn at.
REACH, OVAL = 3, 2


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


def weighted_means(points: Floats, shares: Floats, counts: Floats) -> Floats:
    return snap(shares.T @ points / counts[:, None], np.abs(points).max(axis=0))


def covariances(points: Floats, shares: Floats, counts: Floats, means: Floats) -> Floats:
    """Σr(x − μ)(x − μ)ᵀ/N: exactly symmetric, and 0 where there is only what rounding leaves."""
    across = np.ascontiguousarray(points.T)
    gaps = (across - mean[:, None] for mean in means)
    found = np.array([(gap * r) @ gap.T / n for gap, r, n in zip(gaps, shares.T, counts)])
    spread = snap(np.sqrt(np.abs(np.diagonal(found, axis1=1, axis2=2))), 10 * np.abs(means))
    sizes = spread[:, :, None] * spread[:, None, :]
    return np.where(sizes > 0, snap((found + found.transpose(0, 2, 1)) / 2, sizes), 0.0)


def squared_distances(points: Floats, mixture: Mixture) -> Floats:
    """D² = (x − μ)ᵀ Σ⁻¹ (x − μ), from each point to each component."""
    across = np.ascontiguousarray(points.T)
    whitening = np.linalg.inv(np.linalg.cholesky(mixture.variances))
    whitened = (w @ (across - mean[:, None]) for w, mean in zip(whitening, mixture.means))
    return np.array([np.einsum("ij,ij->j", z, z) for z in whitened]).T


def log_densities(squared: Floats, mixture: Mixture) -> Floats:
    """From D²."""
    return np.asarray(-np.linalg.slogdet(2 * np.pi * mixture.variances)[1] / 2 - squared / 2)


def normalised(logs: Floats) -> Floats:
    relative = np.exp(logs - logs.max(axis=1, keepdims=True))
    return np.asarray(relative / relative.sum(axis=1, keepdims=True))


def picture(
    view: View, space: Space, mixture: Mixture, clusters: Ints | None, caption: str
) -> Iterator[Plot]:
    """Bell curves over one feature, and ovals over more."""
    if not view.plots or singular(mixture.variances).any():
        return
    dots, (priors, means, variances) = by_cluster(space, clusters, "mostly component"), mixture
    shapes, layers = np.linalg.cholesky(variances[:, :2, :2]), list[Dots | Path]()
    if means.shape[1] == 1:
        z = np.linspace(-REACH, REACH, 61)[:, None]
        heights = priors * np.exp(log_densities(z**2, mixture))
        for j, shape in enumerate(shapes):
            layers.append(Path(np.column_stack([means[j] + z * shape, heights[:, j]]), tint=j))
        layers += [d._replace(points=np.pad(d.points, ((0, 0), (0, 1))), labels=()) for d in dots]
        yield Plot(caption, (space.data.features[0], "prior × density"), layers, to_scale=False)
    else:
        angles, legend = np.linspace(0, 2 * np.pi, 73), f"{OVAL} standard deviations"
        circle = OVAL * np.column_stack([np.cos(angles), np.sin(angles)])
        for j, shape in enumerate(shapes):
            layers.append(Path(means[j, :2] + circle @ shape.T, "solid", j, legend))
        centres = centre_dots(means, [f"μ{j + 1}" for j in range(len(means))], "mean")
        yield plot(space, caption, [*layers, *dots, *centres])
