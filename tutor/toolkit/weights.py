"""What the methods that learn w and b step by step share, from their start to their end."""

from collections.abc import Sequence
from math import hypot

from tutor.problem.given import Given
from tutor.problem.keys import Key, number, numbers, raw
from tutor.problem.limits import LARGEST
from tutor.problem.nodes import Mapping
from tutor.problem.notation import keyed
from tutor.problem.refusal import Place, Refusal, listed
from tutor.problem.scalars import canonical
from tutor.working.arrays import Floats
from tutor.working.entries import Axis, Number, Numbers
from tutor.working.prose import counted, say
from tutor.working.sheet import Sheet

# Of more updates than this in one pass through the rows, only the first are written down.
MOST_WRITTEN = 40
_LAST = say("It is what the last update left.")
W = Key(
    "w",
    raw(),
    "The weights to start from. Default: all 0.",
    ("weights",),
    says="Start from $w$ = (#).",
)


def rate_key(help: str, *aliases: str, says: str = "the learning rate $η$ = #") -> Key[float]:
    return Key("rate", number(above=0), help, ("learning_rate", "eta", *aliases), says, role="rate")


def read_weights(given: Given, features: list[str]) -> list[float]:
    """A list in the features' order, or by name: w1, w2, ... or the features' own."""
    fix, size = "Give one for each feature, and the bias as `b`.", len(features)
    if (node := given.get(W)) is None:
        return [0.0] * size
    if isinstance(named := keyed(node), Mapping):
        typed = {canonical(key.text): number().read(value, "w") for key, value in named.pairs}
        for names in ([*map(canonical, features)], [f"w{n + 1}" for n in range(size)]):
            if len(named.pairs) == size and set(typed) == set(names):
                return [typed[name] for name in names]
        raise given.refusal(W, f"the names in `w` must be w1, w2, ... or {listed(features)}.", fix)
    if (w := numbers().read(node, "w")) == [0]:
        return w * size
    if len(w) != size:
        cause = f"`w` has {counted(len(w), 'weight')} for {counted(size, 'feature')}."
        raise given.refusal(W, cause, fix)
    return w


def written_updates(count: int, sheet: Sheet, first: int = 3) -> int:
    """How many of a pass's updates are written down."""
    if sheet.skipping:
        return 0
    return count if count <= MOST_WRITTEN else first


def check_weights(w_and_b: Sequence[float], when: str, fix: str, place: Place) -> None:
    # Written this way round, the test catches NaN too.
    if not hypot(*w_and_b) <= LARGEST:
        raise Refusal(f"the steps overshoot: by {when}, w is too large to work with.", fix, place)


def final_w(sheet: Sheet, w: Floats, features: Axis, name: str = "w", marks: float = 1.0) -> Floats:
    ask = f"the final {name}"
    entry = Numbers(answer="w", value=w, axes=[features], ask=ask, rule=_LAST, marks=marks)
    return sheet.record(entry)


def final_b(sheet: Sheet, b: float, name: str = "b", marks: float = 0.5) -> float:
    ask = f"the final {name}"
    return sheet.record(Number(answer="b", value=b, ask=ask, rule=_LAST, marks=marks))
