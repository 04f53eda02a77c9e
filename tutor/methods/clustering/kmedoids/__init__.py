"""k-medoids, by partitioning around medoids (PAM)."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="k-medoids clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: kmedoids
metric: manhattan
data: A(1, 1), B(2, 1), C(2, 3), D(6, 5), E(7, 7), F(9, 6)
medoids: A, D         # where to start: names or points
swaps: [[D, E]]       # optional: the [out, in] pairs to try; without it, all are tried
""",
)
