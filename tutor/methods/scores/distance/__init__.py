"""Distances: between two points, between every pair, or from the mean."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Distance",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: distance
metric: euclidean     # or manhattan, chebyshev, hamming, cosine, minkowski (with p), ...
data:                 # three or more points give a matrix, and a check of the metric properties
  A: [1, 2]
  B: [4, 6]
""",
)
