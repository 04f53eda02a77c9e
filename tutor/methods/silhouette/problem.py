"""The keys of a silhouette problem."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor.methods.rand_index.labellings import coded
from tutor.methods.space.dissimilarity import read_distances
from tutor.methods.space.pairs import PAIR_KEYS, Pairs
from tutor.methods.space.partition import CLUSTERS, read_partition
from tutor.methods.space.space import Space
from tutor.problem.given import Given
from tutor.problem.keys import DATA, TARGET
from tutor.problem.nodes import Scalar
from tutor.problem.scalars import items
from tutor.problem.tables.headings import heads_classes
from tutor.working.arrays import Ints

KEYS = (*PAIR_KEYS, CLUSTERS)


class Silhouette(NamedTuple):
    """Each point's place among the clusters' `names`. They may be the data's own classes."""

    pairs: Pairs
    names: Sequence[str]
    clusters: Ints
    by_class: bool

    @property
    def space(self) -> Space | None:
        return self.pairs.space

    @property
    def k(self) -> int:
        return len(self.names)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.clusters, minlength=self.k)


def read(given: Given) -> Silhouette:
    headings = given.grid(DATA).rows[0] if DATA in given and CLUSTERS not in given else []
    pairs = read_distances(given, "class" if any(map(heads_classes, headings)) else "optional")
    if CLUSTERS not in given and pairs.space and pairs.space.data.classes:
        problem = Silhouette(pairs, pairs.space.data.classes, pairs.space.data.labels, True)
    else:
        problem = Silhouette(pairs, *_clusters(given, pairs), False)
    if problem.k < 2:
        cause = "the silhouette compares clusters, but there is only one."
        fix = "Give two or more, like `clusters: [[A, B], [C, D]]`."
        raise given.refusal(TARGET if problem.by_class else CLUSTERS, cause, fix)
    return problem


def _clusters(given: Given, pairs: Pairs) -> tuple[Sequence[str], Ints]:
    """From a label for each point, or from the points in each cluster."""
    found = items(given.need(CLUSTERS))
    labels = [item.text.strip() for item in found if isinstance(item, Scalar)]
    if len(labels) == pairs.size > len(set(labels)):
        return coded(given, CLUSTERS, labels)
    clusters = read_partition(given, pairs.space.data if pairs.space else pairs)
    return [str(n + 1) for n in range(int(clusters.max()) + 1)], clusters
