"""The elbow method: choosing k from the curve of the SSE."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="The elbow method",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: elbow
data: 1, 2, 3, 11, 12, 14, 21, 23, 24
k_max: 5              # try k = 1 up to this
""",
)
