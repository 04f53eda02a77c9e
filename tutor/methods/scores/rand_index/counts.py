"""The four counts of pairs."""

from typing import NamedTuple

from tutor.working.arrays import Floats

KINDS = ("TP", "FP", "FN", "TN")


class Counts(NamedTuple):
    tp: float
    fp: float
    fn: float
    tn: float
    pairs: float

    @property
    def same_cluster(self) -> float:
        return self.tp + self.fp

    @property
    def same_class(self) -> float:
        return self.tp + self.fn

    @property
    def most(self) -> float:
        """The bound on TP that the adjusted index is measured against."""
        return (self.same_cluster + self.same_class) / 2

    @property
    def trivial(self) -> bool:
        """Both are one group, or both all single points: chance could not do otherwise."""
        return self.fp == self.fn == 0 and 0 in (self.tp, self.tn)


def pairs_among(sizes: Floats) -> Floats:
    return sizes * (sizes - 1) / 2
