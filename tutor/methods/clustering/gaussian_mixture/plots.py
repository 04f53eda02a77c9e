"""Pictures of a mixture: bell curves over one feature, and ovals over more."""

import numpy as np

from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.figures import Dots, Path, Plot

from .mixture import Mixture, log_densities

# How many standard deviations a bell curve is drawn out to, and an oval is drawn at.
REACH, OVAL = 3, 2


def bells(space: Space, mixture: Mixture, clusters: Ints | None, caption: str) -> Plot:
    layers: list[Dots | Path] = []
    for j, (prior, mean, variance) in enumerate(zip(*mixture)):
        xs = mean + np.sqrt(variance) * np.linspace(-REACH, REACH, 61)[:, None]
        heights = prior * np.exp(log_densities(xs, mixture)[:, j])
        layers.append(Path(np.column_stack([xs, heights]), tint=j))
    for dots in by_cluster(space, clusters, "mostly component"):
        on_axis = np.column_stack([dots.points, np.zeros(len(dots.points))])
        layers.append(dots._replace(points=on_axis, labels=()))
    return Plot(caption, (space.data.features[0], "prior × density"), layers, to_scale=False)


def ovals(space: Space, mixture: Mixture, clusters: Ints | None, caption: str) -> Plot:
    k, angles = len(mixture.priors), np.linspace(0, 2 * np.pi, 73)
    circle = OVAL * np.column_stack([np.cos(angles), np.sin(angles)])
    shapes = np.linalg.cholesky(mixture.covariances[:, :2, :2])
    legend = f"{OVAL} standard deviations"
    rings = [
        Path(mixture.means[j, :2] + circle @ shapes[j].T, "solid", j, legend) for j in range(k)
    ]
    centres = centre_dots(mixture.means, [f"μ{j + 1}" for j in range(k)], "mean")
    return plot(
        space, caption, [*rings, *by_cluster(space, clusters, "mostly component"), *centres]
    )
