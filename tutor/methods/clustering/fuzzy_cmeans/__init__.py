"""Fuzzy c-means: k-means in which each point has a share in every cluster."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Fuzzy c-means",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: fuzzy-cmeans
data: A(1, 2), B(2, 4), C(5, 6), D(7, 7)
memberships: [[0.9, 0.1], [0.6, 0.4], [0.3, 0.7], [0.2, 0.8]]   # or give `centroids`
fuzziness: 2          # the power m
iterations: 1         # without it, go on until the memberships settle
""",
)
