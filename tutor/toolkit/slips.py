"""Mistakes in measuring and scaling, for any method whose problem has a `space`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from tutor.working.arrays import Floats

from .method import Slip
from .metrics import ONE_MINUS_SIMILARITY, Metric, fold_gaps, measure, similarity


def under(*names: str) -> Callable[[Any], bool]:
    """Whether a problem has points, and measures between them with one of these metrics."""
    return lambda problem: problem.space is not None and problem.space.metric.name in names


def scaled_by(*scales: str) -> Callable[[Any], bool]:
    return lambda problem: problem.space is not None and problem.space.scale in scales


def instead(name: str) -> Callable[[Metric, Floats, Floats], Floats]:
    return lambda _, a, b: measure(Metric(name), a, b)


METRIC_SLIPS = (
    Slip(
        "no square root",
        "That is the squared distance: the square root is still to be taken.",
        measure,
        instead("squared-euclidean"),
        when=under("euclidean"),
    ),
    Slip(
        "Manhattan for Euclidean",
        "That is what the Manhattan distance gives. Euclidean distance squares the differences, "
        "adds them and takes the root.",
        measure,
        instead("manhattan"),
        when=under("euclidean"),
    ),
    Slip(
        "differences not squared",
        "That is what comes of taking the root without squaring the differences first.",
        measure,
        lambda _, a, b: np.sqrt(fold_gaps(a, b, np.abs)),
        when=under("euclidean"),
    ),
    Slip(
        "Euclidean for the metric asked for",
        "That is what the Euclidean distance gives, but this problem uses another metric.",
        measure,
        instead("euclidean"),
        when=under("manhattan", "squared-euclidean", "chebyshev", "minkowski", "mahalanobis"),
    ),
    *(
        Slip(
            "no absolute value",
            "That is what comes of adding the differences with their signs. "
            "Take the absolute value of each first.",
            measure,
            wrong,
            when=under("manhattan"),
        )
        for wrong in (
            lambda _, a, b: fold_gaps(a, b, np.positive),
            lambda _, a, b: fold_gaps(a, b, np.negative),
            lambda _, a, b: np.abs(fold_gaps(a, b, np.positive)),
        )
    ),
    *(
        Slip(
            "no absolute value",
            "That is the largest difference with its sign. Take the absolute values first.",
            measure,
            lambda _, a, b, sign=sign: (sign * (a[:, None] - b)).max(axis=2),
            when=under("chebyshev"),
        )
        for sign in (1, -1)
    ),
    Slip(
        "no p-th root",
        "That is the sum of the powers: its p-th root is still to be taken.",
        measure,
        lambda metric, a, b: measure(metric, a, b) ** metric.p,
        when=under("minkowski"),
    ),
    Slip(
        "similarity for distance",
        "That is the similarity. The distance is 1 minus it.",
        measure,
        similarity,
        when=under(*ONE_MINUS_SIMILARITY),
    ),
    Slip(
        "matches counted for differences",
        "That counts the positions that agree. Hamming distance counts those that differ.",
        measure,
        lambda metric, a, b: a.shape[1] - measure(metric, a, b),
        when=under("hamming"),
    ),
    Slip(
        "feature weights ignored",
        "That is what comes of giving every feature the weight 1.",
        measure,
        instead("matching"),
        when=under("matching"),
    ),
)
SCALING_SLIPS = (
    Slip(
        "scaling skipped",
        "That is what the raw values give. Scale every feature first.",
        keys={"scale": "none"},
        when=scaled_by("minmax", "zscore"),
    ),
    Slip(
        "standard deviation over n − 1",
        "That divides by n − 1 in the standard deviation, where this problem divides by n.",
        keys={"deviation": "sample"},
        when=lambda problem: scaled_by("zscore")(problem) and not problem.space.sample,
        convention=True,
    ),
)
SPACE_SLIPS = (*METRIC_SLIPS, *SCALING_SLIPS)
