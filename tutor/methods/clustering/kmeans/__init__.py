"""k-means, by Lloyd's algorithm. `solver` has its steps."""

from random import Random
from typing import Any

from tutor.problem.given import Given
from tutor.problem.keys import QUERY, Key, choice, flag, raw, whole
from tutor.problem.nodes import Scalar
from tutor.problem.scalars import canonical
from tutor.toolkit import centres, partition
from tutor.toolkit.centres import centre_dim, centre_word, measured
from tutor.toolkit.closing import described, score_if_labelled
from tutor.toolkit.distances import squared_gaps
from tutor.toolkit.keys import SEED, SPACE_KEYS, need_means, one_of, read_space
from tutor.toolkit.method import Generator, Method, Slip
from tutor.toolkit.metrics import squared_euclidean
from tutor.toolkit.opening import prepare
from tutor.toolkit.partition import CLUSTERS, K, braced, placed, some_rows
from tutor.toolkit.plots import by_cluster, centre_dots, plot, query_dots
from tutor.toolkit.queries import each_query
from tutor.toolkit.random_points import and_listed, named, shuffled_blobs
from tutor.toolkit.slips import SPACE_SLIPS
from tutor.toolkit.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.blocks import Block, Cell, Column, Lines, lines
from tutor.working.choices import Choice, choose
from tutor.working.entries import Axis, Number, Numbers, Points, members
from tutor.working.expressions import Dim, Either, Expr, Known, larger, mean, member_of, total
from tutor.working.figures import Path
from tutor.working.formula import Formula, chain, given, math, result
from tutor.working.linear import neat
from tutor.working.mistakes import Mistake
from tutor.working.prose import Text, counted, listed, say
from tutor.working.quantities import Quantity, taken, work
from tutor.working.sheet import Sheet
from tutor.working.symbols import centre_name
from tutor.working.tables import Field, field, table
from tutor.working.ties import earliest, ranked
from tutor.working.view import View

from .iterations import has_converged, iterate
from .problem import KEYS, KMeans, read
from .solver import algorithm, solve

__all__ = [
    "CLUSTERS",
    "METHOD",
    "QUERY",
    "SEED",
    "SPACE_KEYS",
    "STOPPED_EARLY",
    "Axis",
    "Block",
    "Cell",
    "Choice",
    "Column",
    "Dim",
    "Either",
    "Expr",
    "Field",
    "Floats",
    "Formula",
    "Given",
    "Ints",
    "K",
    "KMeans",
    "Key",
    "Known",
    "Lines",
    "Mistake",
    "Number",
    "Numbers",
    "Path",
    "Points",
    "Quantity",
    "Scalar",
    "Sheet",
    "Space",
    "Text",
    "View",
    "braced",
    "by_cluster",
    "canonical",
    "centre_dim",
    "centre_dots",
    "centre_name",
    "centre_word",
    "centres",
    "chain",
    "choice",
    "choose",
    "counted",
    "described",
    "each_query",
    "earliest",
    "field",
    "flag",
    "given",
    "iterate",
    "larger",
    "lines",
    "listed",
    "math",
    "mean",
    "measured",
    "member_of",
    "members",
    "neat",
    "need_means",
    "one_of",
    "partition",
    "placed",
    "plot",
    "prepare",
    "query_dots",
    "ranked",
    "raw",
    "read_space",
    "result",
    "say",
    "score_if_labelled",
    "some_rows",
    "squared_euclidean",
    "squared_gaps",
    "table",
    "taken",
    "total",
    "whole",
    "work",
]


def draft(chance: Random, level: str) -> dict[str, Any]:
    count, features, k = {"easy": (6, 1, 2), "exam": (7, 2, 2), "hard": (9, 2, 3)}[level]
    data = named(shuffled_blobs(chance, count, features, k))
    starts = sorted(chance.sample(list(data), k))
    return {
        "title": f"k-means with {k} clusters",
        "question": f"Use k-means with Euclidean distance to put these {count} points into {k} "
        f"clusters, starting with {and_listed(starts)} as the centroids. "
        "Give the final clusters, their centroids and the SSE.",
        "ask": ["clusters", "centroids", "sse"],
        "k": k,
        "data": data,
        "centroids": starts,
    }


def suits(answer: dict[str, Any], level: str) -> bool:
    lengths = {"easy": (2, 3), "exam": (3,), "hard": (3, 4)}[level]
    return answer["iterations"] in lengths and all(len(rows) > 1 for rows in answer["clusters"])


STOPPED_EARLY = Slip(
    "stopped early",
    "That is the state before the end. Go on until an assignment repeats.",
    has_converged,
    lambda state: True,
)
CONVENTIONS = (
    Slip(
        "last pass not counted",
        "Some courses do not count the last pass, which changes nothing. Here it counts.",
        keys={"count_last": "false"},
        when=lambda problem: problem.count_last,
        convention=True,
    ),
    Slip(
        "empty cluster restarted",
        "Some courses move an empty cluster's centroid to the farthest point. Here it stays.",
        keys={"empty": "farthest"},
        when=lambda problem: not problem.refill,
        convention=True,
    ),
)
METHOD = Method(
    title="k-means clustering",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=(*CONVENTIONS, STOPPED_EARLY, *SPACE_SLIPS),
    generator=Generator(draft, suits),
    starter="""\
method: kmeans
k: 2                  # how many clusters
data: A(1, 1), B(2, 1), C(4, 3), D(5, 4), E(1, 2)
centroids: A, B       # where to start: names, points, random or kmeans++
query: (4, 4)         # optional: a new point to place
""",
)
