"""Paths and contours as lines from point to point."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from tutor.working.arrays import Floats
from tutor.working.figures import Contour, Path

# An edge of the grid, as the numbers of its two nodes.
Edge: TypeAlias = tuple[int, int]


def polylines(layer: Path | Contour, low: Floats, high: Floats, grid: int = 40) -> list[Floats]:
    """The lines to draw, each as its points in order. A contour is sought on a grid."""
    if isinstance(layer, Path):
        return [layer.points] if len(layer.points) > 1 else []
    xs, ys = np.meshgrid(*np.linspace(low, high, grid).T, indexing="ij")
    places = np.column_stack([xs.ravel(), ys.ravel()])
    with np.errstate(all="ignore"):
        heights = layer.height(places) - layer.level
    lines = []
    for edges in _chains(_crossings(heights.reshape(grid, grid))):
        a, b = np.array(edges).T
        share = heights[a] / (heights[a] - heights[b])
        lines.append(places[a] + share[:, None] * (places[b] - places[a]))
    return lines


def _crossings(heights: Floats) -> dict[Edge, list[Edge]]:
    """Marching squares: each edge where the height changes sign, and the edges it leads on to."""
    size, above = len(heights), (heights > 0).ravel().tolist()
    corners = np.stack([heights[:-1, :-1], heights[1:, :-1], heights[1:, 1:], heights[:-1, 1:]])
    mixed = (corners > 0).any(axis=0) & (corners <= 0).any(axis=0) & np.isfinite(corners).all(0)
    joined: dict[Edge, list[Edge]] = {}
    for i, j in np.argwhere(mixed).tolist():
        n = i * size + j
        sides = [(n, n + size), (n + size, n + size + 1), (n + 1, n + size + 1), (n, n + 1)]
        cut = [(a, b) for a, b in sides if above[a] != above[b]]
        for one, other in zip(cut[::2], cut[1::2]):
            joined.setdefault(one, []).append(other)
            joined.setdefault(other, []).append(one)
    return joined


def _chains(joined: dict[Edge, list[Edge]]) -> Iterator[list[Edge]]:
    """Open lines are followed from one end, and then what is left is loops."""
    for start in sorted(joined, key=lambda edge: len(joined[edge])):
        chain = [start]
        while joined[chain[-1]]:
            following = joined[chain[-1]].pop()
            joined[following].remove(chain[-1])
            chain.append(following)
        if len(chain) > 1:
            yield chain
