"""A tree's keys: a table to grow it from, or only the counts of some splits."""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from tutor.methods import registry
from tutor.problem.ambiguity import Ambiguity
from tutor.problem.cells import are_classes, is_number
from tutor.problem.given import Given
from tutor.problem.keys import DATA, TARGET, Key, choice, number, raw, whole
from tutor.problem.nodes import Mapping, Node, Scalar, Sequence, spelled
from tutor.problem.notation import items
from tutor.problem.refusal import Place, Refusal, listed, quoted
from tutor.problem.scalars import fold
from tutor.problem.tables.lookup import as_rows
from tutor.toolkit.attributes import ATTRIBUTE_KEYS, check_size, read_attributes
from tutor.toolkit.evaluation.holdout import FOLDS, HOLDOUT_KEYS, TEST, Holdout, read_holdout
from tutor.toolkit.space import Space
from tutor.toolkit.splits import check_values
from tutor.working.arrays import Floats
from tutor.working.entries import Axis
from tutor.working.expressions import Dim
from tutor.working.ties import equal

from .criteria import CRITERIA, Criterion, Subsets

_OTHER_NAMES = {
    **dict.fromkeys(("entropy", "information gain", "info gain"), "gain"),
    **dict.fromkeys(("gini index", "gini impurity"), "gini"),
    **dict.fromkeys(("misclassification", "classification error", "error rate"), "error"),
    **dict.fromkeys(("mse", "squared error", "variance reduction"), "variance"),
    **dict.fromkeys(("sdr", "standard deviation", "standard deviation reduction"), "deviation"),
}
CRITERION = Key(
    "criterion",
    choice(*CRITERIA, aliases=_OTHER_NAMES),
    "What a split is chosen by. Default: gain, or variance for a target that is a measurement.",
    aliases=("impurity",),
    says={
        "gain": "information gain",
        "gain-ratio": "the gain ratio",
        "gini": "the Gini index",
        "error": "the classification error",
        "variance": "the reduction in variance",
        "deviation": "the reduction in standard deviation",
    },
)
BRANCHING = Key(
    "branching",
    choice("multiway", "binary", aliases={"two-way": "binary"}),
    "A branch for each value of a category (multiway, the default), or two groups of values.",
    says={"multiway": "a branch for each value", "binary": "binary splits"},
)
DEPTH = Key(
    "depth",
    whole(least=0),
    "The most tests on a path. Default: no limit.",
    aliases=("max_depth",),
    says="at most # test(s) on a path",
)
MIN_ROWS = Key(
    "min_rows",
    whole(least=2),
    "A node with fewer rows is a leaf. Default: 2.",
    aliases=("min_samples_split",),
    says="Do not split a node of fewer than # rows.",
)
COUNTS = Key("counts", raw(), "In place of data: how many rows each class has.")
SPLITS = Key("splits", raw(), "In place of data: for each attribute, each branch's class counts.")
_OF_A_TABLE = (*ATTRIBUTE_KEYS, BRANCHING, DEPTH, MIN_ROWS, *HOLDOUT_KEYS)
KEYS = (*_OF_A_TABLE, CRITERION, COUNTS, SPLITS)
# 9+ and 5−, or 9 yes and 5 no.
_WITH_ITS_CLASS = re.compile(r"([\d./]+) *([-+−–]|(?![eE]\W?\d)[^\W\d].*)")
# The criterion that comes with another name for the method.
MOST_TREES = 200
MOST_CELLS = 10_000_000


class DecisionTree(NamedTuple):
    """`place` is the key to point at if the tree grows too large."""

    criterion: Criterion
    space: Space
    holdout: Holdout | None
    binary: bool
    depth: int | None
    min_rows: int
    place: Place


class Counted(NamedTuple):
    """One node, of which only the class counts are known."""

    criterion: Criterion
    whole: Subsets
    splits: dict[str, Subsets]
    holdout: None = None


def read(given: Given) -> DecisionTree | Counted:
    implied = registry.implied(given.source.method.text)
    criterion = CRITERIA[given.get(CRITERION, implied.get("criterion", "gain"))]
    if COUNTS in given or SPLITS in given:
        return _read_counted(given, criterion)
    space = _read_classes(given) if criterion.formula else read_attributes(given, "value")
    if criterion.formula and not space.data.classes:
        criterion = CRITERIA["variance"]
        words = "is read as a measurement, so this is a regression tree. For classes, set"
        given.notes.append(f"{space.data.target} {words} `criterion`.")
    data, key = space.data, FOLDS if FOLDS in given else TEST
    binary = given.get(BRANCHING, implied.get("branching", "multiway")) == "binary"
    check_values(given, data, binary)
    check_size(len(data) * len(data.classes), "rows × classes", given.place(DATA))
    if key in given and not criterion.formula:
        cause = f"`{key.name}` scores classes, but this is a regression tree."
        raise given.refusal(key, cause, "Remove it, and give the rows to predict as `query`.")
    holdout = read_holdout(given, data, one_class=True)
    trees = len(holdout.turns) if holdout and holdout.in_turn else 1
    if trees > (most := min(MOST_TREES, max(1, MOST_CELLS // data.points.size))):
        cause = f"that would grow {trees:,} trees, and the limit for this table is {most}."
        raise given.refusal(key, cause, "Use fewer `folds`, or a share such as `test: 0.3`.")
    depth, place = given.get(DEPTH), given.place(DEPTH if DEPTH in given else DATA)
    return DecisionTree(criterion, space, holdout, binary, depth, given.get(MIN_ROWS, 2), place)


def _read_classes(given: Given) -> Space:
    """With no `criterion`, numbers that are too many or too fine to be classes are values."""
    try:
        space = read_attributes(given)
    except Ambiguity as doubt:
        if CRITERION in given or not any(TARGET.name in each.keys for each in doubt.readings):
            raise
        with suppress(Refusal):
            space = read_attributes(given, "value")
            if _are_values(list(map(str, space.data.values[:1_000]))):
                return space
        raise
    cells = [space.data.classes[label] for label in space.data.labels[:1_000]]
    is_value = CRITERION not in given and _are_values(cells)
    return read_attributes(given, "value") if is_value else space


def _are_values(cells: list[str]) -> bool:
    return len(set(cells)) > 2 and all(map(is_number, cells)) and not are_classes(cells)


def _read_counted(given: Given, criterion: Criterion) -> Counted:
    own = COUNTS if COUNTS in given else SPLITS
    for key in _OF_A_TABLE:
        if key in given:
            cause = f"`{key.name}` belongs to a table of rows, but `{own.name}` stands in for one."
            raise given.unused(key, cause, "Keep one of them.")
    if not criterion.formula:
        cause = "a regression tree needs each row's value, and not counts of classes."
        raise given.refusal(own, cause, "Give the rows as `data`.")
    classes: list[str] = []
    counts = _counts(given.need(COUNTS), classes) if COUNTS in given else None
    splits, nodes = {}, _named(given.need(SPLITS), "Split") if SPLITS in given else {}
    for name, node in nodes.items():
        branches = _named(as_rows(node), "Branch")
        sums = np.column_stack([_counts(each, classes) for each in branches.values()])
        counts = sums.sum(axis=1) if counts is None else counts
        if not equal(sums.sum(axis=1), counts).all():
            found, due = (", ".join(f"{n:g}" for n in row) for row in (sums.sum(axis=1), counts))
            cause = f"the branches of {quoted(name)} add up to [{found}], and not to [{due}]."
            raise Refusal(cause, "Give each branch a list of its class counts.", node.place)
        splits[name] = Subsets(Dim(Axis(list(branches))), sums, classes)
    if counts is None or not counts.any():
        raise given.refusal(own, "there are no rows.", "Give counts, as in `counts: [9, 5]`.")
    return Counted(criterion, Subsets(Dim(["S"], implied=True), counts[:, None], classes), splits)


def _named(node: Node, noun: str) -> dict[str, Node]:
    """A list's items, by their own names or else by number."""
    found: dict[str, Node] = {}
    for n, item in enumerate(items(node), 1):
        name, value = f"{noun} {n}", item
        if isinstance(item, Mapping) and len(item.pairs) == 1:
            name, value = item.pairs[0][0].text, item.pairs[0][1]
        elif noun == "Class" and (match := _WITH_ITS_CLASS.fullmatch(spelled(item))):
            name, value = re.sub("^[−–]$", "-", match[2]), Scalar(match[1], item.place)
        if fold(name) in map(fold, found):
            raise Refusal(f"{quoted(name)} is given twice.", "Keep one of them.", item.place)
        found[name] = value
    if not found:
        raise Refusal("this list is empty.", "Fill it, or remove it.", node.place)
    return found


def _counts(node: Node, classes: list[str]) -> Floats:
    """In the order of the `classes`, which the first list sets."""
    # "4 yes" is one count with its class, and not a list of two.
    alone = isinstance(node, Scalar) and re.fullmatch(r"\d+ [^\W\d]+", node.text)
    named = _named(Sequence([node], node.place) if alone else node, "Class")
    if not classes:
        classes.extend(named)
    counts = {fold(name): number(least=0).read(value, "counts") for name, value in named.items()}
    if len(counts) == len(classes) > 1 and all(re.fullmatch(r"class \d+", c) for c in counts):
        return np.array(list(counts.values()))
    # A pure branch may name only its own class.
    is_whole = counts.keys() <= set(map(fold, classes)) and "class 1" not in counts
    if len(classes) < 2 or not is_whole:
        each = f"each of {listed(classes)}" if classes[1:] else "each of two or more classes"
        fix = "Write them as in `counts: [9, 5]` and `splits: {Wind: [[6, 2], [3, 3]]}`."
        raise Refusal(f"this needs a count for {each}.", fix, node.place)
    return np.array([counts.get(fold(name), 0) for name in classes])
