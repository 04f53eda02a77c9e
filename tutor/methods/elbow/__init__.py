"""The elbow method: choosing k from the curve of the SSE."""

from tutor.methods.method import Method

from .problem import KEYS, read
from .solver import algorithm, solve

METHOD = Method(
    title="The elbow method",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    starter="""\
method: elbow
data: 1, 2, 3, 11, 12, 14, 21, 23, 24
k_max: 5              # try k = 1 up to this
""",
)
