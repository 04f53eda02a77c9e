"""Divisive hierarchical clustering: bisecting k-means, DIANA and the minimum spanning tree."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Divisive clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: divisive
split: diana          # or kmeans, or mst
k: 3                  # optional: stop at this many clusters
data: A(1, 1), B(2, 1), C(4, 3), D(5, 6), E(1, 4)   # or a `matrix` of distances
""",
)
