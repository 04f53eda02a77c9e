"""Reading a perceptron: its rows, its start, and the rule that it learns by."""

from dataclasses import replace
from typing import NamedTuple

from tutor.methods import registry
from tutor.problem.data import numbered
from tutor.problem.given import Given
from tutor.problem.keys import (
    DATA,
    NEGATIVE,
    POSITIVE,
    QUERY,
    Key,
    choice,
    number,
    whole,
)
from tutor.problem.notation import items
from tutor.problem.refusal import Place
from tutor.problem.scalars import to_number
from tutor.toolkit.evaluation.holdout import (
    HOLDOUT_KEYS,
    Holdout,
    check_classes,
    read_holdout,
    read_positive,
)
from tutor.toolkit.keys import SCALE, SCALE_KEYS, read_space, without_rows
from tutor.toolkit.space import Space
from tutor.toolkit.weights import W, rate_key, read_weights

MOST_VISITS = 5_000_000  # rows × epochs
USUAL_EPOCHS, USUAL_VISITS = 1_000, 500_000
RULE_NAMES = {
    "perceptron": "the perceptron rule",
    "mistake": "the perceptron rule that adds $ηt{x}$ after a mistake",
    "delta": "the delta rule",
    "hebb": "Hebb's rule",
}
_DELTA = dict.fromkeys(("adaline", "lms", "widrow-hoff"), "delta")

B = Key("b", number(), "The bias to start from. Default: 0, or none with a threshold.", ("bias",))
RATE = rate_key("The learning rate η. Default: 1.", "alpha")
THRESHOLD = Key(
    "threshold",
    number(),
    "The net input at which it fires. Default: 0.",
    ("theta",),
    says="the threshold #",
)
RULE = Key(
    "rule",
    choice(*RULE_NAMES, aliases=_DELTA | {"hebbian": "hebb"}),
    "How the weights change. Default: perceptron.",
    says=RULE_NAMES,
)
AT_THRESHOLD = Key(
    "at_threshold",
    choice("fire", "rest", "mistake"),
    "What a net input that equals the threshold does. Default: fire.",
    says={
        "fire": "A net input that equals the threshold fires.",
        "rest": "A net input that equals the threshold does not fire.",
        "mistake": "A net input that equals the threshold counts as a mistake.",
    },
)
CODING = Key(
    "coding",
    choice("binary", "bipolar"),
    "Whether outputs are 0 and 1, or −1 and +1. Default: bipolar, unless the classes are 0 and 1.",
    says={"binary": "the outputs 0 and 1", "bipolar": "the outputs −1 and +1"},
)
EPOCHS = Key(
    "epochs",
    whole(least=0),
    "The most passes through the rows. Default: until it converges; 1 for delta and hebb.",
    ("max_epochs",),
    says="# epoch(s)",
)
SHOWN = (W, B, RATE, THRESHOLD, RULE, CODING)
KEYS = (*SCALE_KEYS, POSITIVE, NEGATIVE, *SHOWN, AT_THRESHOLD, EPOCHS, QUERY, *HOLDOUT_KEYS)


class Perceptron(NamedTuple):
    """positive      The class whose target is 1. The other's target is `low`: 0 or −1.
    start         The weights, and then the bias, which stays 0 unless it `has_bias`.
    at_threshold  As the problem gives it, or else "".
    place         Where `rate` is given.
    """

    space: Space
    positive: int
    low: int
    start: list[float]
    has_bias: bool
    rate: float
    threshold: float
    rule: str
    at_threshold: str
    epochs: int
    epochs_given: bool
    holdout: Holdout | None
    place: Place

    @property
    def classes(self) -> tuple[int, int]:
        """The positive one and the other."""
        return self.positive, 1 - self.positive

    @property
    def corrects(self) -> bool:
        """Whether it learns only from wrong outputs."""
        return self.rule in ("perceptron", "mistake")

    @property
    def is_coded(self) -> bool:
        """Whether the classes are anything but the targets themselves."""
        return [to_number(self.space.data.classes[n]) for n in self.classes] != [1, self.low]


def read(given: Given) -> Perceptron:
    rule = _rule(given)
    space, low = _classes(given, _space(given), rule)
    epochs = _epochs(given, rule, len(space.points))
    most_folds = int((MOST_VISITS / max(epochs, 5)) ** 0.5)
    return Perceptron(
        space=space,
        positive=read_positive(given, space.data.classes) or 0,
        low=low,
        start=[*read_weights(given, space.data.features), given.get(B, 0.0)],
        has_bias=B in given or THRESHOLD not in given,
        rate=given.get(RATE, 1.0),
        threshold=given.get(THRESHOLD, 0.0),
        rule=rule,
        at_threshold=given.get(AT_THRESHOLD, ""),
        epochs=epochs,
        epochs_given=EPOCHS in given,
        holdout=read_holdout(given, space.data, most_folds, one_class=True),
        place=given.place(RATE),
    )


def _epochs(given: Given, rule: str, rows: int) -> int:
    if not rows:
        return 0
    usual = 1 if rule in ("delta", "hebb") else min(USUAL_EPOCHS, USUAL_VISITS // rows)
    epochs = given.get(EPOCHS, max(usual, 1))
    if rule == "hebb" and epochs > 1:
        raise given.refusal(EPOCHS, "Hebb's rule takes each row once.", "Remove `epochs`.")
    if rows * epochs > MOST_VISITS:
        cause = f"rows × epochs come to {rows * epochs:,}, and the limit is {MOST_VISITS:,}."
        raise given.refusal(EPOCHS, cause, "Use fewer epochs.")
    return epochs


def _space(given: Given) -> Space:
    """Weights that only classify a `query` need no rows."""
    for_rows = (DATA, POSITIVE, NEGATIVE, RATE, RULE, SCALE, *HOLDOUT_KEYS)
    trains = any(key in given for key in for_rows) or given.get(EPOCHS, 0) > 0
    if trains or W not in given or QUERY not in given:
        return read_space(given, queries=True, target="class")
    space = without_rows(given, list(numbered("x", len(items(given.need(W))))))
    classes = ["1", "-1" if given.get(CODING) == "bipolar" else "0"]
    return space._replace(data=replace(space.data, classes=classes))


def _rule(given: Given) -> str:
    implied = registry.implied(name := given.source.method.text).get("rule")
    rule = given.get(RULE, implied or "perceptron")
    if implied and rule != implied:
        cause = f"`{name}` learns by {RULE_NAMES[implied]}."
        raise given.refusal(RULE, cause, "Remove `rule`, or use `method: perceptron`.")
    return rule


def _classes(given: Given, space: Space, rule: str) -> tuple[Space, int]:
    """The space with both classes, though its rows may have one; and the lower target."""
    classes, coding = space.data.classes, given.get(CODING)
    values = set(map(to_number, classes))
    if len(classes) > 2:
        cause = f"there are {len(classes):,} classes, and a perceptron tells two apart."
        fix = "Check that `target` names the column of classes. To fit numbers, or more classes, "
        raise given.refusal(DATA, cause, fix + "use `method: neural-network`.")
    if values == {1} and not coding and rule == "perceptron":
        cause = "every row is of class 1, so the other output may be 0 or −1."
        raise given.refusal(DATA, cause, "Add `coding: binary` or `coding: bipolar`.")
    low = 0 if coding == "binary" or (not coding and values in ({0}, {0, 1})) else -1
    if rule == "mistake" and not low:
        cause = "this rule adds ηtx, so a row whose target is 0 could never be put right."
        raise given.refusal(RULE, cause, "Use `coding: bipolar`, or `rule: perceptron`.")
    if len(classes) == 1 and values <= {-1, 0, 1}:
        both = [*classes, str(low) if values == {1} else "1"]
        space = space._replace(data=replace(space.data, classes=both))
    check_classes(given, space.data)
    return space, low
