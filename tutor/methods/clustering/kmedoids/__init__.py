"""k-medoids, by swaps (PAM), or by alternating as k-means does. `solver` has its steps."""

from random import Random
from typing import Any

from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.random_points import and_listed, blobs, named
from tutor.toolkit.slips import SPACE_SLIPS

from .alternating import have_settled
from .assignment import improves
from .best_swaps import improving
from .problem import KEYS, read
from .solver import algorithm, solve


def draft(chance: Random, level: str) -> dict[str, Any]:
    """Each swap is within one group, and of a different medoid, so that it can always be tried."""
    count, k, tries = {"easy": (6, 2, 1), "exam": (8, 2, 2), "hard": (9, 3, 3)}[level]
    points = blobs(chance, count, 2, k)
    order = chance.sample(range(count), count)
    data = named([points[n] for n in order])
    groups = [[name for name, n in zip(data, order) if n % k == group] for group in range(k)]
    pairs = sorted(chance.sample(group, 2) for group in groups)
    medoids, swaps = [medoid for medoid, _ in pairs], chance.sample(pairs, tries)
    trials = ", then ".join(f"{incoming} in place of {outgoing}" for outgoing, incoming in swaps)
    return {
        "title": f"k-medoids with {k} clusters",
        "question": f"Use k-medoids with Manhattan distance on these {count} points, starting "
        f"with {and_listed(medoids)} as the medoids. Try {trials}, keeping "
        "a swap only if it lowers the cost. Give the final medoids, clusters and cost.",
        "metric": "manhattan",
        "data": data,
        "medoids": medoids,
        "swaps": swaps,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    return all(len(rows) > 1 for rows in answer["clusters"])


SLIPS = (
    Slip(
        "worse swap kept",
        "That is what comes of keeping a swap that raises the cost. Undo it.",
        improves,
        lambda new, old: True,
    ),
    Slip(
        "better swap undone",
        "That is what comes of undoing a swap that lowers the cost. Keep it.",
        improves,
        lambda new, old: False,
    ),
    Slip(
        "stopped early",
        "That is the state after one round. Go on until no swap lowers the cost.",
        improving,
        lambda costs, best: improving(costs, best) if best.was is None else [],
    ),
    Slip(
        "no swap made",
        "That leaves the medoids as they were. A swap lowers the cost, so make it.",
        improving,
        lambda costs, best: [],
    ),
    Slip(
        "stopped early",
        "That is the state after one iteration. Go on until no medoid changes.",
        have_settled,
        lambda old, new: True,
    ),
    *SPACE_SLIPS,
)
METHOD = Method(
    title="k-medoids clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: kmedoids
metric: manhattan
data: A(1, 1), B(2, 1), C(2, 3), D(6, 5), E(7, 7), F(9, 6)
medoids: A, D         # where to start: names or points
swaps: [[D, E]]       # optional: the [out, in] pairs to try; without it, all are tried
# In place of swaps, `update: alternate` takes each cluster's most central member.
""",
)
