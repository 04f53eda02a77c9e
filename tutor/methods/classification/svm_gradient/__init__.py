"""A linear SVM trained by gradient descent on the hinge loss."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="SVM by gradient descent",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: svm-gradient
rate: 0.1             # η, the size of a step
regularization: 0.1   # λ, in the loss λ‖w‖² + mean hinge
epochs: 1             # passes through the data
positive: (2, 2), (3, 1)
negative: (0, -1), (-1, 0)
# w: (0, 0)           # where to start, with b
""",
)
