"""The linkages: when U and V merge, how far the new cluster is from each other cluster W."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tutor.toolkit.metrics import Metric, measure
from tutor.working.arrays import Floats


class Means(NamedTuple):
    """The mean of the new cluster, and of each W."""

    metric: Metric
    new: Floats
    others: Floats


class Merge(NamedTuple):
    """`u`, `v` and `w` are sizes. `uw`, `vw` and `uv` are distances, or else similarities."""

    u: float
    v: float
    w: Floats
    uw: Floats
    vw: Floats
    uv: float
    similarity: bool
    means: Means | None = None


def single(m: Merge) -> Floats:
    return (np.maximum if m.similarity else np.minimum)(m.uw, m.vw)


def complete(m: Merge) -> Floats:
    return (np.minimum if m.similarity else np.maximum)(m.uw, m.vw)


def average(m: Merge) -> Floats:
    return (m.u * m.uw + m.v * m.vw) / (m.u + m.v)


def weighted(m: Merge) -> Floats:
    return (m.uw + m.vw) / 2


def centroid(m: Merge) -> Floats:
    if m.means:
        return measure(m.means.metric, m.means.new[None], m.means.others).ravel()
    size = m.u + m.v
    return _root((m.u * m.uw**2 + m.v * m.vw**2) / size - m.u * m.v * m.uv**2 / size**2)


def ward(m: Merge) -> Floats:
    """√(2·ΔSSE)"""
    size = m.u + m.v
    if m.means:
        return _root(2 * size * m.w / (size + m.w)) * centroid(m)
    return _root(((m.u + m.w) * m.uw**2 + (m.v + m.w) * m.vw**2 - m.w * m.uv**2) / (size + m.w))


def ward_sse(m: Merge) -> Floats:
    """ΔSSE"""
    size = m.u + m.v
    if m.means:
        return size * m.w / (size + m.w) * centroid(m) ** 2
    return np.maximum((m.u + m.w) * m.uw + (m.v + m.w) * m.vw - m.w * m.uv, 0) / (size + m.w)


def _root(squares: Floats) -> Floats:
    return np.sqrt(np.maximum(squares, 0))


LINKAGES: dict[str, Callable[[Merge], Floats]] = {
    rule.__name__.replace("_", "-"): rule
    for rule in (single, complete, average, weighted, centroid, ward, ward_sse)
}
BY_MEANS = ("centroid", "ward", "ward-sse")


def update(linkage: str, merge: Merge) -> Floats:
    return LINKAGES[linkage](merge)


def merged_mean(u: float, mean_u: Floats, v: float, mean_v: Floats) -> Floats:
    return (u * mean_u + v * mean_v) / (u + v)
