"""A mixture of Gaussians, fitted by expectation-maximisation (EM). `solver` has its steps."""

from random import Random
from typing import Any

from tutor.toolkit.method import Generator, Method

from .problem import KEYS, read
from .solver import algorithm, solve

# Points, and iterations.
_SIZES = {"easy": (3, 1), "exam": (4, 1), "hard": (5, 2)}


def draft(chance: Random, level: str) -> dict[str, Any]:
    """The components overlap, so that no membership is all but 0."""
    count, iterations = _SIZES[level]
    low = chance.randint(2, 6)
    means = [low, low + chance.randint(3, 4)]
    variances = [4, 4] if level == "easy" else chance.sample([2, 3, 4, 5], 2)
    tenths = 5 if level == "easy" else chance.choice([3, 4, 6, 7])
    priors = [tenths / 10, (10 - tenths) / 10]
    return {
        "title": "EM for a mixture of 2 Gaussians",
        "question": f"Run {('one iteration', 'two iterations')[iterations - 1]} of EM on these "
        f"{count} points, starting from two Gaussians with means {means[0]} and {means[1]}, "
        f"variances {variances[0]} and {variances[1]}, and priors {priors[0]} and {priors[1]}. "
        "Give the memberships, the new means, variances and priors, and the component that each "
        "point most likely came from.",
        "ask": ["memberships", "means", "variances", "priors", "clusters"],
        "data": sorted(chance.sample(range(means[0] - 1, means[1] + 2), count)),
        "means": means,
        "variances": variances,
        "priors": priors,
        "iterations": iterations,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    shared = all(min(row) > 0.005 for row in answer["memberships"])
    return shared and all(answer["clusters"]) and min(answer["variances"]) > 0.3


METHOD = Method(
    title="Gaussian mixture",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    generator=Generator(draft, suits, can_tie=False),
    starter="""\
method: gaussian-mixture
data: 1, 2, 4, 7, 9
means: 2, 7           # where each component starts
variances: 4, 4
priors: 1/2, 1/2
iterations: 1         # without it, go on until the memberships settle
# With a `query` and no data, it finds the posteriors under these components.
""",
)
