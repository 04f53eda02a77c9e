"""A missing value, and the distance from its row to rows that may have gaps of their own."""

from typing import NamedTuple

import numpy as np

from tutor.methods.classification.knn.poll import Poll
from tutor.methods.classification.knn.problem import Rule
from tutor.toolkit.metrics import gaps
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats
from tutor.working.formula import Word


class Gap(NamedTuple):
    """Gaps are numbered from 1, in reading order."""

    space: Space
    row: int
    column: int
    number: int

    @property
    def name(self) -> Word:
        return Word(self.space.data.names[self.row])

    @property
    def feature(self) -> str:
        return self.space.data.features[self.column]

    @property
    def squared(self) -> bool:
        return self.space.metric.name == "euclidean"


def poll_for(gap: Gap, rule: Rule) -> Poll:
    data = gap.space.data
    values, classes = data.points[:, gap.column], data.categories.get(gap.column, [])
    labels = np.nan_to_num(values).astype(np.intp) if classes else data.labels
    poll = Poll.of(gap.space, rule)
    return poll._replace(
        target=gap.feature, classes=classes, labels=labels, values=values, noun="value"
    )


def terms(gap: Gap, others: Floats) -> Floats:
    """Each column's share in the distance to each row, or NaN. Categories differ by 0 or 1."""
    sizes = np.abs(gaps(gap.space.points[gap.row], others))
    for column in gap.space.data.categories:
        sizes[..., column] = np.sign(sizes[..., column])
    return np.square(sizes, out=sizes) if gap.squared else sizes


def shared_sums(gap: Gap) -> tuple[Floats, Floats]:
    """For each row, the sum of the terms and their number: NaN if the row is no donor."""
    points = gap.space.points
    every = terms(gap, points)
    unknown = np.isnan(every)
    every[unknown] = 0
    shared = points.shape[1] - unknown.sum(axis=1, dtype=float)
    donor = (shared > 0) & ~np.isnan(points[:, gap.column])
    return np.where(donor, every.sum(axis=1), np.nan), shared


def finished(gap: Gap, sums: Floats) -> Floats:
    return np.sqrt(sums) if gap.squared else sums


def distances_from(gap: Gap) -> Floats:
    """Over the columns that both rows have, scaled up as if there were none missing."""
    sums, shared = shared_sums(gap)
    return finished(gap, sums * gap.space.points.shape[1] / shared)
