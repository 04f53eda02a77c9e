"""k-means, by Lloyd's algorithm."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="k-means clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: kmeans
k: 2                  # how many clusters
data: A(1, 1), B(2, 1), C(4, 3), D(5, 4), E(1, 2)
centroids: A, B       # where to start: names, points, random or kmeans++
query: (4, 4)         # optional: a new point to place
""",
)
