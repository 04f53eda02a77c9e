"""Gaussian mixtures, fitted by expectation-maximisation (EM)."""

from tutor.methods.method import Method

from .problem import KEYS, read
from .solver import algorithm, solve

METHOD = Method(
    title="Gaussian mixture by EM",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    starter="""\
method: gaussian-mixture
data: 1, 2, 4, 7, 9
means: 2, 7           # where each component starts
variances: 4, 4
priors: 1/2, 1/2
iterations: 1         # without it, go on until the memberships settle
""",
)
