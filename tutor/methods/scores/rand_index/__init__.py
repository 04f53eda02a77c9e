"""How well a clustering agrees with known classes: Rand index, adjusted Rand index, purity."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Rand index",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: rand-index
actual: [cat, cat, cat, dog, dog]   # each point's true class
predicted: [1, 1, 2, 2, 2]          # the cluster that it was put in
""",
)
