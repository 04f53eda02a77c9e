"""Known mistakes in agglomerative clustering."""

from collections.abc import Callable

import numpy as np

from tutor.toolkit.hierarchy import MOST_WORKED
from tutor.toolkit.method import Slip
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.working.arrays import Floats
from tutor.working.ties import largest

from .forest import Forest
from .linkages import Merge, average, centroid, complete, merged_mean, single, update, weighted
from .problem import Agglomerative
from .solver import nearest


def _with(*linkages: str, similarity: bool | None = None) -> Callable[[Agglomerative], bool]:
    return lambda p: p.linkage in linkages and similarity in (None, p.pairs.similarity)


def _updated(
    name: str, sentence: str, wrong: Callable[[Merge], Floats], when: Callable[..., bool]
) -> Slip:
    return Slip(name, sentence, update, lambda _, merge: wrong(merge), when=when)


def _farthest(forest: Forest, _: int) -> list[tuple[int, int]]:
    a, b = np.triu_indices(len(forest), 1)
    entries = forest.pairs.remoteness(forest.matrix(np.arange(len(forest)))[a, b])
    first = largest(entries)[0]
    return [(int(a[first]), int(b[first]))]


SLIPS = (
    Slip(
        "ΔSSE for Ward's height",
        "That is ΔSSE, as some courses have it. Here the height is √(2·ΔSSE), as in SciPy.",
        keys={"linkage": "ward-sse"},
        when=_with("ward"),
        convention=True,
        left_open=True,
    ),
    Slip(
        "√(2·ΔSSE) for Ward's height",
        "That is √(2·ΔSSE), as SciPy has it. Here the height is ΔSSE.",
        keys={"linkage": "ward"},
        when=_with("ward-sse"),
        convention=True,
    ),
    Slip(
        "merge at the cut undone",
        "Some courses undo a merge that is exactly at the cut. Here it stands.",
        keys={"keep_at_cut": "false"},
        when=lambda problem: problem.cut is not None and problem.keep_at_cut,
        convention=True,
    ),
    _updated(
        "max for min linkage",
        "That is what the larger of the two distances gives. Single link takes the smaller.",
        complete,
        _with("single", similarity=False),
    ),
    _updated(
        "min for max linkage",
        "That is what the smaller of the two distances gives. Complete link takes the larger.",
        single,
        _with("complete", similarity=False),
    ),
    _updated(
        "similarities linked as distances",
        "With similarities min and max change places: single link takes the larger.",
        complete,
        _with("single", similarity=True),
    ),
    _updated(
        "similarities linked as distances",
        "With similarities min and max change places: complete link takes the smaller.",
        single,
        _with("complete", similarity=True),
    ),
    _updated(
        "average linkage ignoring sizes",
        "That is the plain mean of the two old entries, which is `linkage: weighted`. Average "
        "link takes every pair of points, so the larger cluster counts for more.",
        weighted,
        _with("average"),
    ),
    _updated(
        "sizes counted in weighted linkage",
        "That is the mean over every pair of points, which is `linkage: average`. Weighted link "
        "takes the plain mean of the two old entries.",
        average,
        _with("weighted"),
    ),
    _updated(
        "divided by the number of points",
        "That is the sum divided by the number of points. Divide by the number of pairs: the "
        "product of the two sizes.",
        lambda m: average(m) * (m.u + m.v) * m.w / (m.u + m.v + m.w),
        _with("average"),
    ),
    _updated(
        "sum not divided",
        "That is the sum over the pairs. Divide it by their number.",
        lambda m: average(m) * (m.u + m.v) * m.w,
        _with("average"),
    ),
    *(
        _updated(
            f"{wrong.__name__} link for the linkage asked for",
            f"That is what {wrong.__name__} link gives, but this problem uses another linkage.",
            wrong,
            _with(*linkages),
        )
        for wrong, linkages in (
            (single, ("average", "weighted", "centroid")),
            (complete, ("average", "weighted", "centroid")),
            (average, ("single", "complete", "centroid")),
        )
    ),
    _updated(
        "Ward without the sizes",
        "That is the distance between the means. Ward's method weights it by the clusters' sizes.",
        centroid,
        _with("ward"),
    ),
    Slip(
        "midpoint for the mean",
        "That is what the midpoint of the two old means gives. Take the mean of all the points.",
        merged_mean,
        lambda _, u, __, v: (u + v) / 2,
        when=lambda problem: problem.by_means,
    ),
    Slip(
        "merging the largest entry",
        "That is what comes of merging at the largest distance. Whatever the linkage, the "
        "smallest entry picks the pair.",
        nearest,
        _farthest,
        when=lambda problem: not problem.pairs.similarity and problem.pairs.size <= MOST_WORKED,
    ),
    Slip(
        "merging the smallest similarity",
        "That is what comes of merging at the smallest entry. These are similarities, so the "
        "largest picks the pair.",
        nearest,
        _farthest,
        when=lambda problem: problem.pairs.similarity and problem.pairs.size <= MOST_WORKED,
    ),
    *SPACE_SLIPS,
)
