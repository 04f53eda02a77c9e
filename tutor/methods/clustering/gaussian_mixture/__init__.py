"""Gaussian mixtures, fitted by expectation-maximisation (EM)."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="Gaussian mixture by EM",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: gaussian-mixture
data: 1, 2, 4, 7, 9
means: 2, 7           # where each component starts
variances: 4, 4
priors: 1/2, 1/2
iterations: 1         # without it, go on until the memberships settle
""",
)
