"""Known mistakes in scoring a clustering against classes."""

import numpy as np

from tutor.toolkit.method import Slip

from .counts import pairs_among
from .solver import adjusted_rand, contingency, disagreements, kind_of, purity, rand_index

_SWAPPED = "That swaps FP and FN. An FP pair shares a cluster but not a class."

SLIPS = (
    Slip("FP and FN swapped", _SWAPPED, kind_of, lambda cluster, kind: kind_of(kind, cluster)),
    Slip(
        "FP and FN swapped",
        _SWAPPED,
        disagreements,
        lambda cluster, kind, tp: disagreements(kind, cluster, tp),
    ),
    Slip(
        "TP not taken away",
        "That counts every pair that shares a cluster, or a class. Take the TP pairs away.",
        disagreements,
        lambda cluster, kind, _: (cluster, kind),
    ),
    Slip(
        "each pair counted twice",
        "That is n(n − 1), which counts each pair in both orders. Halve it.",
        pairs_among,
        lambda sizes: 2 * pairs_among(sizes),
    ),
    Slip(
        "a point paired with itself",
        "That is n(n + 1)/2. A group of n points holds n(n − 1)/2 pairs.",
        pairs_among,
        lambda sizes: pairs_among(sizes + 1),
    ),
    Slip(
        "TN left out",
        "That counts only the TP pairs. Pairs that both keep apart agree too.",
        rand_index,
        lambda counts: np.divide(counts.tp, counts.pairs),
    ),
    Slip(
        "Jaccard for Rand",
        "That is TP/(TP + FP + FN), the Jaccard index. The Rand index counts TN as well.",
        rand_index,
        lambda counts: np.divide(counts.tp, counts.pairs - counts.tn),
    ),
    Slip(
        "disagreements counted",
        "That is the share of FP and FN pairs. The Rand index is the share that agree.",
        rand_index,
        lambda counts: 1 - rand_index(counts),
    ),
    Slip(
        "chance not taken from the maximum",
        "That is (TP − E)/M. Take E from the denominator as well.",
        adjusted_rand,
        lambda counts, expected: np.divide(counts.tp - expected, counts.most),
    ),
    Slip(
        "purity by class",
        "That takes the largest count of each class. Take the largest of each cluster.",
        purity,
        lambda table, size: purity(table.T, size),
    ),
    Slip(
        "purities averaged",
        "That is the plain mean of the clusters' purities. A larger cluster weighs more.",
        purity,
        lambda table, _: np.mean(table.max(axis=1) / table.sum(axis=1)),
    ),
    Slip(
        "table turned round",
        "That has a row for each class. Here each row is a cluster.",
        contingency,
        lambda problem: contingency(problem).T,
        when=lambda problem: len(problem.classes) == len(problem.clusters),
    ),
)
