"""Agglomerative hierarchical clustering."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Agglomerative clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: agglomerative
linkage: single       # or complete, average, weighted, centroid, ward
data: A(1, 1), B(2, 1), C(4, 3), D(5, 6), E(1, 4)   # or a `matrix` of distances
k: 2                  # optional: how many clusters; or a height, like `cut: 2.5`
""",
)
