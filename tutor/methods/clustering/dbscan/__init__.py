"""DBSCAN: clusters as crowded regions, with noise left out."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="DBSCAN",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: dbscan
eps: 1.5              # the radius of a neighbourhood
min_points: 3         # how many it must hold, counting the point itself
data: A(1, 1), B(2, 1), C(2, 2), D(3, 3), E(7, 2)   # or a `matrix` of distances
""",
)
