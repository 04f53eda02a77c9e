"""Support vector machines for classification."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Support vector machine",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: svm
positive: (3, 1), (3, -1), (6, 1)
negative: (1, 0), (0, 1), (-1, 0)
query: (4, 2)         # optional: a new point to classify
# c: 1                # a soft margin; without it the margin is hard
# kernel: rbf         # linear (the default), polynomial or rbf
# transform: [x1, x2, x1^2 + x2^2]
""",
)
