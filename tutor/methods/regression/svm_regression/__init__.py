"""Support vector regression. It trains as `svm` does, with a tube in place of a margin."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Support vector regression",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: svm-regression
epsilon: 0.5          # errors up to this size are free
c: 10                 # the price of each unit of error beyond that
columns: [x, y]
data: (1, 2), (2, 4), (3, 5), (4, 8)
query: 5              # optional: where to predict
""",
)
