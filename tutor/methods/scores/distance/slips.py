"""Known mistakes in working out a distance."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor.toolkit.method import Slip
from tutor.toolkit.metrics import ONE_MINUS_SIMILARITY, Metric, measure, similarity
from tutor.toolkit.slips import SPACE_SLIPS, instead, under
from tutor.working.arrays import Floats

from .solver import complement


def _squared_lengths(_: Metric, a: Floats, b: Floats) -> Floats:
    return np.asarray(a @ b.T / np.outer((a * a).sum(axis=1), (b * b).sum(axis=1)))


def _singly(*names: str) -> Callable[[Any], bool]:
    return lambda problem: problem.single and under(*names)(problem)


SLIPS = (
    *SPACE_SLIPS,
    Slip(
        "similarity for distance",
        "That is the similarity. The distance is 1 minus it.",
        complement,
        lambda alike: alike,
        when=_singly(*ONE_MINUS_SIMILARITY),
    ),
    Slip(
        "lengths not rooted",
        "That divides by the squared lengths. Take the root of each first.",
        similarity,
        _squared_lengths,
        when=_singly("cosine"),
    ),
    Slip(
        "means not subtracted",
        "That is the cosine of the raw values. Subtract each point's own mean first.",
        similarity,
        lambda _, a, b: similarity(Metric("cosine"), a, b),
        when=_singly("correlation"),
    ),
    Slip(
        "shared zeros counted",
        "That counts positions where both are 0 as matches. Jaccard leaves them out.",
        similarity,
        lambda _, a, b: measure(Metric("matching"), a, b),
        when=_singly("jaccard"),
    ),
    Slip(
        "Hamming as a share",
        "That is the share of positions that differ, as SciPy gives it. Here it is their number.",
        measure,
        lambda metric, a, b: measure(metric, a, b) / a.shape[1],
        when=under("hamming"),
    ),
    Slip(
        "sum for largest",
        "That adds the differences up. Chebyshev distance is the largest of them.",
        measure,
        instead("manhattan"),
        when=under("chebyshev"),
    ),
    Slip(
        "no square root",
        "That is the squared distance: the square root is still to be taken.",
        measure,
        lambda metric, a, b: measure(metric, a, b) ** 2,
        when=under("mahalanobis"),
    ),
    Slip(
        "covariance not inverted",
        "That multiplies by the covariance matrix. Use its inverse.",
        measure,
        lambda m, a, b: measure(m._replace(covariance=np.linalg.inv(m.covariance)), a, b),
        when=under("mahalanobis"),
    ),
)
