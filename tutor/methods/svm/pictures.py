"""Plots of a trained machine: its boundary, its margins and its support vectors."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from tutor.methods.space.plots import by_group, query_dots
from tutor.methods.space.space import Space
from tutor.problem.refusal import Refusal
from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Dots, Plot
from tutor.working.view import View

from .dual import Fit
from .task import Plane, Task
from .training import Trained

if TYPE_CHECKING:
    from tutor.problem.expressions import Expression

MOST_BOUNDARIES = 6


def result(view: View, task: Task, best: Fit, plane: Plane) -> Iterator[Plot]:
    """In two coordinates if f depends on no more; else the points along the line of f(x)."""
    essential = task.final and view.fits(len(task.points))
    if not (view.plots or essential):
        return
    space, support = task.space, best.support(task.bands)
    if not task.classes:
        yield from _tube(task, plane, support, essential)
        return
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
        plane = plane._replace(w=plane.w[kept])
    seen = space._replace(points=space.points[:, kept], queries=space.queries[:, kept])
    axes = [space.data.features[n] for n in kept]
    yield Plot(caption, axes, _layers(seen, support, plane), essential=essential)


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
        *_dots(space, support),
    ]


def _dots(space: Space, support: Sequence[int] = ()) -> list[Dots]:
    groups = space.data.labels if space.data.classes else None
    dots = by_group(space, groups, space.data.classes, support)
    named = [d._replace(legend="support vector") if d.marker == "ringed" else d for d in dots]
    plain = {d.tint for d in dots if d.marker == "point"}
    # A class whose points are all support vectors still needs its place in the legend.
    named += [
        d._replace(labels=(), marker="point") for d in dots if d.tint not in plain and d.legend
    ]
    named.sort(key=lambda layer: layer.marker == "ringed")
    return [*named, *query_dots(space.queries[: space.new])]


def _tube(task: Task, plane: Plane, support: list[int], essential: bool) -> Iterator[Plot]:
    space, one = task.space, len(task.names) == 1
    epsilon = (task.bands.high[0] - task.bands.low[0]) / 2

    def placed(points: Floats, y: Floats) -> Floats:
        return np.column_stack([points[:, 0] if one else plane(points), y])

    def error(points: Floats) -> Floats:
        return np.asarray(points[:, 1] - (plane(points[:, :1]) if one else points[:, 0]))

    queries = placed(space.queries, plane(space.queries))
    seen = space._replace(points=placed(space.points, space.data.values), queries=queries)
    edges = [Contour(error, level, "dashed", legend="tube") for level in (-epsilon, epsilon)]
    axes = [space.data.features[0] if one else "f(x)", space.data.target or "y"]
    layers = [*edges, Contour(error, legend="f(x)"), *_dots(seen, support)]
    yield Plot("The fitted function and its tube", axes, layers, False, essential)


def unmapped(
    view: View, task: Task, trained: Trained, space: Space, transform: Sequence["Expression"]
) -> Iterator[Plot]:
    from .mapping import images

    def f(points: Floats) -> Floats:
        try:
            return trained.plane(images(transform, points))
        except Refusal:
            return np.full(len(points), np.nan)

    if view.plots and space.points.shape[1] <= 2:
        layers = [Contour(f, legend="boundary"), *_dots(space, trained.support)]
        yield Plot("The same boundary among the points as given", space.data.features, layers)


def several(view: View, space: Space, machines: Sequence[tuple[Task, Plane]]) -> Iterator[Plot]:
    if space.points.shape[1] <= 2 and len(machines) <= MOST_BOUNDARIES:
        lines = [Contour(plane, legend="boundary of a pair") for _, plane in machines]
        essential = view.fits(len(space.points))
        yield Plot("The boundaries", space.data.features, [*lines, *_dots(space)], True, essential)


def boundary(view: View, space: Space, plane: Plane) -> Iterator[Plot]:
    if space.points.shape[1] <= 2:
        layers, essential = _layers(space, [], plane), view.fits(len(space.points))
        yield Plot("The boundary and its margins", space.data.features, layers, True, essential)
