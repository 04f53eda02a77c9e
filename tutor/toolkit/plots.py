"""Plots of a space. Of more than two features the first two are drawn, as the caption says."""

from collections.abc import Collection, Sequence

import numpy as np

from tutor.working.arrays import Floats, Ints
from tutor.working.figures import Contour, Dots, Marker, Path, Plot

from .space import Space, class_name

MOST_LABELS = 20
MOST_DOTS = 1_500


def plot(
    space: Space, caption: str, layers: Sequence[Dots | Path | Contour], essential: bool = False
) -> Plot:
    features = space.data.features
    if len(features) > 2:
        caption += f" ({features[0]} and {features[1]} of the {len(features)} features)"
    return Plot(caption, features[:2], layers, essential=essential)


def by_group(
    space: Space,
    groups: Ints | None = None,
    legends: Sequence[str] = (),
    ringed: Collection[int] = (),
) -> list[Dots]:
    """The points, a layer for each class or cluster. Those in group −1 are noise."""
    count = len(space.points)
    singled = np.zeros(count, dtype=bool)
    singled[list(ringed)] = True
    kept = np.arange(count) % -(-count // MOST_DOTS) == 0
    kept[np.flatnonzero(singled)[:MOST_DOTS]] = True
    drawn, special = np.flatnonzero(kept), singled[kept]

    def dots(rows: Ints, group: int | None, marker: Marker) -> Dots:
        labels = [space.rows.label(row) for row in rows] if count <= MOST_LABELS else []
        if group == -1:
            return Dots(space.points[rows, :2], labels, None, "noise", "noise")
        legend = legends[group] if group is not None and legends else ""
        return Dots(space.points[rows, :2], labels, group, marker, legend)

    layers = []
    markers: tuple[tuple[Marker, bool], ...] = (("point", False), ("ringed", True))
    for marker, wanted in markers:
        rows = drawn[special == wanted]
        if groups is None:
            layers.append(dots(rows, None, marker))
        else:
            found = sorted(set(groups[rows].tolist()))
            layers += [dots(rows[groups[rows] == group], group, marker) for group in found]
    return [layer for layer in layers if len(layer.points)]


def by_cluster(
    space: Space, clusters: Ints | None, noun: str = "cluster", ringed: Collection[int] = ()
) -> list[Dots]:
    count = 0 if clusters is None else int(clusters.max()) + 1
    return by_group(space, clusters, [f"{noun} {n + 1}" for n in range(count)], ringed)


def by_class(space: Space, ringed: Collection[int] = ()) -> list[Dots]:
    labels = space.data.labels if space.data.classes else None
    return by_group(space, labels, class_legends(space), ringed)


def class_legends(space: Space) -> list[str]:
    return [class_name(space, label).text for label in range(len(space.data.classes))]


def ringed_as(legend: str, layers: Sequence[Dots]) -> list[Dots]:
    """Name the ringed points. Each lies over a plain one, which keeps its group in the legend."""
    plain = [d._replace(marker="point", labels=()) if d.marker == "ringed" else d for d in layers]
    return plain + [d._replace(legend=legend) for d in layers if d.marker == "ringed"]


def centre_dots(centres: Floats, names: Sequence[str], legend: str = "centroid") -> list[Dots]:
    return [
        Dots(centre[None, :2], [name], n, "centre", legend)
        for n, (centre, name) in enumerate(zip(centres, names))
    ]


def query_dots(queries: Floats) -> list[Dots]:
    return [Dots(queries[:MOST_DOTS, :2], (), None, "query", "query")] if len(queries) else []
