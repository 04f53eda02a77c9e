"""How the components of a mixture are shown: as a table, and as a picture."""

from collections.abc import Collection, Iterator

import numpy as np

from tutor.toolkit.memberships.quantities import numbered
from tutor.toolkit.plots import by_cluster, centre_dots, plot
from tutor.toolkit.space import Space
from tutor.working.arrays import Ints
from tutor.working.blocks import Block, Cell, Column, Table
from tutor.working.figures import Dots, Path, Plot
from tutor.working.formula import given, math, result
from tutor.working.prose import say
from tutor.working.tables import field, table
from tutor.working.view import View

from .mixture import Mixture, log_densities, singular
from .problem import Gaussians

# A matrix with more features than this is shown only on request.
MOST_SHOWN = 4
# How many standard deviations a bell curve is drawn out to, and an oval is drawn at.
REACH, OVAL = 3, 2


def components_shown(
    view: View, problem: Gaussians, mixture: Mixture, as_given: Collection[str] = ()
) -> Iterator[Block]:
    prior, centre, spread = (given if part in as_given else result for part in Mixture._fields)
    features, matrices = problem.space.data.features, mixture.variances
    fields = [
        field("Component", lambda j: Cell(j + 1, tint=j)),
        field("Prior", lambda j: prior(mixture.priors[j]), under=math("π")),
        field("Mean", lambda j: centre(mixture.means[j]), under=math("μ")),
    ]
    if problem.one_feature and problem.by_deviations and as_given:
        fields += [field("Deviation", lambda j: given(matrices[j, 0, 0] ** 0.5), under=math("σ"))]
    elif problem.one_feature:
        fields += [field("Variance", lambda j: spread(matrices[j, 0, 0]), under=math("σ^2"))]
    yield table(view, problem.k, *fields)
    if len(features) > MOST_SHOWN and not view.full:
        yield say("<<`--full` shows the covariance matrices.>>", role="note")
    elif not problem.one_feature:
        shared = problem.k > 1 and (matrices == matrices[0]).all()
        if shared:
            yield say("Each has this covariance matrix.")
        for j in [0] if shared else view.sample(problem.k):
            head = Column(math("Σ")) if shared else Column(numbered("Σ_j", j), tint=j)
            rows = [[feature, *map(spread, row)] for feature, row in zip(features, matrices[j])]
            yield Table([head, *map(Column, features)], rows, uniform=True)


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
