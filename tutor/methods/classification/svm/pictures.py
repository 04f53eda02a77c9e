"""Plots of a trained machine: its boundary, its margins and its support vectors."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from tutor.problem.refusal import Refusal
from tutor.toolkit.plots import by_class, query_dots, ringed_as
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Dots, Path, Plot
from tutor.working.view import View

from .task import Plane, Task
from .training import Trained

if TYPE_CHECKING:
    from tutor.problem.expressions import Expression

MOST_BOUNDARIES = 6


def result(view: View, task: Task, trained: Trained) -> Iterator[Plot]:
    """In two coordinates if f depends on no more; else the points along the line of f(x)."""
    essential = task.final and view.fits(len(task.points))
    if not (view.plots or essential):
        return
    space, support, plane = task.space, trained.support, trained.plane
    kept, caption = _plane_of_view(task, plane), "The boundary, its margins and the support vectors"
    if kept is None:
        seen = space._replace(
            points=plane(space.points)[:, None], queries=plane(space.queries)[:, None]
        )
        layers = _layers(seen, support, lambda values: values[:, 0])
        yield Plot("Each point at its value of f(x)", ["f(x)"], layers, essential=essential)
        return
    if len(kept) < len(task.names):
        caption += ", seen edge on"
        plane = replace(plane, w=plane.w[kept])
    seen = space._replace(points=space.points[:, kept], queries=space.queries[:, kept])
    axes = [space.data.features[n] for n in kept]
    yield Plot(
        caption, axes, [*_foot(seen, plane), *_layers(seen, support, plane)], True, essential
    )


def _foot(space: Space, plane: Plane) -> Iterator[Path]:
    """A point of a line that has every row on one side, to keep that line in view."""
    values = plane(space.points)
    if plane.kernel.is_linear and plane.w.any() and values.min() * values.max() > 0:
        row = np.abs(values).argmin()
        yield Path(space.points[[row, row]] - values[row] * plane.w / (plane.w @ plane.w))


def _plane_of_view(task: Task, plane: Plane) -> list[int] | None:
    count = len(task.names)
    if count <= 2:
        return list(range(count))
    if not task.kernel.is_linear or np.count_nonzero(plane.w) > 2:
        return None
    return sorted(np.argsort(plane.w == 0, kind="stable")[:2].tolist())


def _layers(
    space: Space, support: list[int], f: Callable[[Floats], Floats]
) -> list[Dots | Contour]:
    return [
        *(Contour(f, level, "dashed", legend="margin") for level in (-1, 1)),
        Contour(f, legend="boundary"),
        *dots(space, support),
    ]


def dots(space: Space, support: Sequence[int] = ()) -> list[Dots]:
    layers = ringed_as("support vector", by_class(space, support))
    return [*layers, *query_dots(space.queries[: space.own_queries])]


def unmapped(
    view: View, trained: Trained, space: Space, transform: Sequence["Expression"]
) -> Iterator[Plot]:
    from .mapping import images

    def f(points: Floats) -> Floats:
        try:
            return trained.plane(images(transform, points))
        except Refusal:
            return np.full(len(points), np.nan)

    if view.plots and space.points.shape[1] <= 2:
        layers: list[Dots | Contour] = [
            Contour(f, legend="boundary"),
            *dots(space, trained.support),
        ]
        yield Plot("The same boundary among the points as given", space.data.features, layers)


def several(view: View, space: Space, machines: Sequence[tuple[Task, Plane]]) -> Iterator[Plot]:
    if space.points.shape[1] <= 2 and len(machines) <= MOST_BOUNDARIES:
        lines = [Contour(plane, legend="boundary of a pair") for _, plane in machines]
        essential = view.fits(len(space.points))
        yield Plot("The boundaries", space.data.features, [*lines, *dots(space)], True, essential)


def boundary(view: View, space: Space, plane: Plane) -> Iterator[Plot]:
    if space.points.shape[1] <= 2:
        layers, essential = _layers(space, [], plane), view.fits(len(space.points))
        yield Plot("The boundary and its margins", space.data.features, layers, True, essential)
