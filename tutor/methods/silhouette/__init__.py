"""The silhouette: how much nearer each point is to its own cluster than to the next."""

from tutor.methods.method import Method

from .problem import KEYS, read
from .solver import algorithm, solve

METHOD = Method(
    title="Silhouette",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    starter="""\
method: silhouette
data: A(1, 1), B(2, 1), C(2, 3), D(6, 5), E(7, 7)
clusters: [[A, B, C], [D, E]]   # the points in each cluster
""",
)
