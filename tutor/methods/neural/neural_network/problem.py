"""Reading a network: its layers and their activations, its rows, and how it is trained."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from string import digits
from typing import NamedTuple, TypeVar

import numpy as np

from tutor.problem import nodes
from tutor.problem.arrays import array, arrays
from tutor.problem.given import Given
from tutor.problem.keys import Key, Kind, choice, flag, number, one_or_more, whole, wholes
from tutor.problem.nodes import Node, Scalar
from tutor.problem.notation import keyed
from tutor.problem.refusal import Place, Refusal, quoted
from tutor.toolkit.weights import rate_key
from tutor.working.arrays import Bools, Floats
from tutor.working.entries import Axis
from tutor.working.expressions import Dim, Expr, Known, exp, larger, tanh, total
from tutor.working.formula import math, result
from tutor.working.prose import counted
from tutor.working.ties import at_most, equal

T = TypeVar("T")


class Activation(NamedTuple):
    """A unit's `output` from its net input, and the `slope` there from its output.

    With no slope, it is 1 or it cancels. `remark` says what the formulas leave unsaid.
    """

    output: Callable[[Known], Expr]
    slope: Callable[[Known], Expr] | None = None
    remark: str = ""


def _step(net: Known) -> Known:
    fires: Bools = at_most(0, net.array)
    return Known(
        "step(net)", fires, *net.dims, shown=lambda at: math("step(#)", result(net.cell(at)))
    )


ACTIVATIONS = {
    "sigmoid": Activation(lambda net: 1 / (1 + exp(-net)), lambda o: o * (1 - o)),
    "bipolar-sigmoid": Activation(lambda net: 2 / (1 + exp(-net)) - 1, lambda o: (1 - o**2) / 2),
    "tanh": Activation(tanh, lambda o: 1 - o**2),
    "relu": Activation(
        lambda net: larger(0, net),
        lambda o: Known("slope", o.array > 0, *o.dims),
        "ReLU's slope is 1 where $net > 0$, and otherwise 0.",
    ),
    "linear": Activation(lambda net: net),
    "step": Activation(_step, remark="A step gives 1 where $net ≥ 0$, and otherwise 0."),
    "softmax": Activation(lambda net: exp(net) / total(exp(net), net.dims[0])),
}
_OTHER_NAMES = {
    "logistic": "sigmoid",
    "binary-sigmoid": "sigmoid",
    "identity": "linear",
    "threshold": "step",
}
_ACTIVATIONS = one_or_more(choice(*ACTIVATIONS, aliases=_OTHER_NAMES))
_SIZES = wholes(least=1, most=10**6)


def _read_sizes(node: Node, name: str) -> list[int]:
    """4-5-3 is a list of three sizes, and not a subtraction."""
    if isinstance(node, Scalar):
        node = Scalar(re.sub(r"(?<=\d) ?(?:->|[-–x×→]) ?(?=\d)", ", ", node.text), node.place)
    if len(sizes := _SIZES.read(node, name)) < 2:
        raise Refusal("a network has inputs and outputs.", "Give each, as in `4-5-3`.", node.place)
    return sizes


def _read_activations(node: Node, name: str) -> list[str]:
    """`bipolar sigmoid` is one name."""
    if isinstance(node, Scalar):
        node = Scalar(re.sub(r"(?i)(bipolar|binary) ", r"\1-", node.text), node.place)
    return _ACTIVATIONS.read(node, name)


def _in_order(kind: Kind[T]) -> Kind[T]:
    """Values are read by position and not by name, so names that are out of order are refused."""

    def check(node: Node, name: str) -> None:
        pairs = named.pairs if isinstance(named := keyed(node), nodes.Mapping) else []
        names = [key.text for key, _ in pairs]
        for a, b in pairwise(names):
            if _belongs_after(a, b):
                raise Refusal(f"`{name}` has {a} before {b}.", "Put them in order.", node.place)
        for _, inner in pairs:
            check(inner, name)

    def read(node: Node, name: str) -> T:
        check(node, name)
        return kind.read(node, name)

    return Kind(read, kind.schema)


def _belongs_after(a: str, b: str) -> bool:
    """As x2 does after x1, and the output layer after a hidden one."""
    if a.rstrip(digits) == b.rstrip(digits):
        return (len(a), a) > (len(b), b)
    return bool(re.fullmatch(r"(?i)[yo]\d*|out.*", a) and re.fullmatch(r"(?i)h\d*|hidden.*", b))


_LAYOUT = "a matrix for each layer, with a row for each unit and a column for each of its inputs."
_ROWS = _in_order(array())
WEIGHTS = Key("weights", _in_order(arrays(2)), _LAYOUT.capitalize())
BIASES = Key("biases", _in_order(arrays(1)), "A list for each layer. Default: none.", ("bias",))
ACTIVATION = Key(
    "activation",
    Kind(_read_activations, _ACTIVATIONS.schema),
    "One for all the layers, or one for each. Default: sigmoid.",
    ("activations",),
    says="the activation #",
)
INPUT = Key("input", _ROWS, "The inputs, or several rows of them.", ("inputs",))
OUTPUT = Key("output", _ROWS, "The targets for each row of inputs.", ("target", "targets"))
SIZES = Key(
    "sizes",
    Kind(_read_sizes, _SIZES.schema),
    "How many inputs, then units in each layer.",
    says="The sizes of the layers, from the input, are #.",
)
RATE = rate_key("The learning rate η, to train with.")
MOMENTUM = Key(
    "momentum",
    number(least=0),
    "The share α of the last change to add. Default: 0.",
    says="momentum #",
)
EPOCHS = Key(
    "epochs",
    whole(least=1),
    "How many times to go through the rows. Default: 1.",
    says="# epoch(s)",
)
TRAIN_BIASES = Key(
    "train_biases",
    flag(),
    "Whether the biases are trained too. Default: true.",
    ("update_biases",),
    says={True: "The biases are trained too.", False: "The biases stay fixed."},
)
_ENTROPY = dict.fromkeys(("binary-cross-entropy", "bce", "log-loss"), "cross-entropy")
LOSS = Key(
    "loss",
    choice("squared-error", "cross-entropy", aliases=_ENTROPY | {"squared": "squared-error"}),
    "What training lowers. Default: half the squared error, or the cross-entropy after softmax.",
    ("loss_function",),
    says={"squared-error": "half the squared error", "cross-entropy": "the cross-entropy loss"},
)
GRADIENTS = Key(
    "gradients",
    flag(),
    "Whether to work out the gradient of the loss in each weight and bias. Default: false.",
    says={True: "Give the gradients of the loss.", False: "The gradients are not needed."},
)
MOST_WORK = 20_000  # rows × epochs × layers
SHOWN = (WEIGHTS, BIASES, ACTIVATION, INPUT, OUTPUT, RATE, MOMENTUM, TRAIN_BIASES, LOSS)
KEYS = (*SHOWN, EPOCHS, GRADIENTS, SIZES)


class Layer(NamedTuple):
    """`weights` has a row for each unit, and a column for each of its inputs."""

    weights: Known
    biases: Known | None
    activation: str

    @property
    def unit(self) -> Dim:
        return self.weights.dims[0]

    @property
    def below(self) -> Dim:
        """The units that it takes its inputs from."""
        return self.weights.dims[1]


class Network(NamedTuple):
    """With no `layers`, only the parameters are counted. With no `rate`, nothing is trained.

    sizes      How many inputs there are, and then how many units in each layer.
    entropy    Whether the loss is the cross-entropy, and not half the squared error.
    gradients  Whether they are to be worked out and shown.
    place      What to blame if the numbers grow too large.
    """

    sizes: list[int]
    layers: list[Layer]
    inputs: Floats = np.empty(0)
    targets: Floats | None = None
    rate: float = 0.0
    momentum: float = 0.0
    epochs: int = 1
    trains_biases: bool = True
    entropy: bool = False
    gradients: bool = False
    place: Place | None = None

    @property
    def passes(self) -> int:
        return len(self.inputs) * self.epochs

    @property
    def parameters(self) -> int:
        return sum(len(each.unit) * (len(each.below) + bool(each.biases)) for each in self.layers)

    @property
    def has_slopes(self) -> bool:
        return all(layer.activation != "step" for layer in self.layers)


def read(given: Given) -> Network:
    used = {key for key in KEYS if key in given}
    if SIZES in used and used <= {SIZES, ACTIVATION, LOSS}:
        return Network(given.need(SIZES), layers=[])
    sizes, layers = _layers(given)
    trains, gradients = bool(used & {RATE, MOMENTUM, EPOCHS}), given.get(GRADIENTS, False)
    inputs, targets = _examples(given, layers, needs_targets=trains or gradients or LOSS in used)
    epochs = given.get(EPOCHS, 1)
    if (size := len(inputs) * epochs * len(layers)) > MOST_WORK:
        cause = f"rows × epochs × layers come to {size:,}, and the limit is {MOST_WORK:,}."
        raise given.refusal(EPOCHS if epochs > 1 else INPUT, cause, "Use fewer.")
    network = Network(
        sizes,
        layers,
        inputs,
        targets,
        rate=given.need(RATE) if trains else 0.0,
        momentum=given.get(MOMENTUM, 0.0),
        epochs=epochs,
        trains_biases=given.get(TRAIN_BIASES, True),
        entropy=targets is not None and _is_entropy(given, layers[-1].activation, targets),
        gradients=gradients,
        place=given.place(RATE if trains else WEIGHTS),
    )
    if (trains or gradients) and not network.has_slopes:
        raise given.refusal(ACTIVATION, "a step has no slope to train by.", "Use `sigmoid`.")
    return network


def _is_entropy(given: Given, last: str, targets: Floats) -> bool:
    """Whether the loss is the cross-entropy, after this activation."""
    usual = "cross-entropy" if last == "softmax" else "squared-error"
    if given.get(LOSS, usual) == "squared-error":
        if last == "softmax":
            raise given.refusal(LOSS, "after softmax the loss is the cross-entropy.", "Remove it.")
        return False
    if last not in ("sigmoid", "softmax"):
        cause = f"the cross-entropy needs probabilities, but the last layer is {last}."
        raise given.refusal(LOSS, cause, "End `activation` with `sigmoid` or `softmax`.")
    if targets.min() < 0 or targets.max() > 1:
        cause = "the cross-entropy needs targets from 0 to 1."
        raise given.refusal(OUTPUT, cause, "Give 1 for a class that holds, and 0 for the others.")
    return True


def _layers(given: Given) -> tuple[list[int], list[Layer]]:
    """The sizes, and the layers."""
    weights = given.need(WEIGHTS)
    for n, (below, above) in enumerate(pairwise(weights), 2):
        if above.shape[1] != len(below):
            has, needs = counted(above.shape[1], "weight"), counted(len(below), "unit")
            cause = f"a row of layer {n} has {has}, but layer {n - 1} has {needs}."
            raise given.refusal(WEIGHTS, cause, f"Give {_LAYOUT} Biases go under `biases`.")
    sizes = [weights[0].shape[1], *map(len, weights)]
    if given.get(SIZES, sizes) != sizes:
        cause = f"the weights are those of a {'-'.join(map(str, sizes))} network."
        raise given.refusal(SIZES, cause, "Give `weights` a row for each unit, or change `sizes`.")
    units = named_units(sizes)
    matrices = [Known("w", w, unit, below) for w, (below, unit) in zip(weights, pairwise(units))]
    biases, activations = _biases(given, units[1:]), _activations(given, len(weights))
    return sizes, list(map(Layer, matrices, biases, activations))


def named_units(sizes: Sequence[int]) -> list[Dim]:
    """The inputs are x1, x2, ..., the hidden units h1, h2, ... and the outputs y1, y2, ..."""
    hidden = [_units("h", *ends) for ends in pairwise([0, *accumulate(sizes[1:-1])])]
    return [_units("x", 0, sizes[0]), *hidden, _units("y", 0, sizes[-1])]


def _units(letter: str, start: int, end: int) -> Dim:
    return Dim(Axis([f"{letter}{n + 1}" for n in range(start, end)], listed=True))


def _biases(given: Given, units: list[Dim]) -> list[Known | None]:
    """A list for each layer, or one list for them all."""
    if (biases := given.get(BIASES)) is None:
        return [None] * len(units)
    sizes = list(map(len, units))
    if len(every := np.concatenate(biases)) == sum(sizes) and len(biases) in (1, len(every)):
        biases = np.split(every, list(accumulate(sizes[:-1])))
    if list(map(len, biases)) != sizes:
        shape = str([["b"] * size for size in sizes]).replace("'", "")
        fix = f"Give a list for each layer of `weights`, as in {quoted(shape)}."
        raise given.refusal(BIASES, "there must be one bias for each unit.", fix)
    return [Known("b", b, unit) for b, unit in zip(biases, units)]


def _activations(given: Given, layers: int) -> list[str]:
    names = given.get(ACTIVATION, ["sigmoid"])
    if len(names) not in (1, layers):
        cause = f"there are {len(names)} activations for {counted(layers, 'layer')} of weights."
        raise given.refusal(ACTIVATION, cause, "Give one for them all, or one for each.")
    if len(names) == 1:
        names = names * layers
    if "softmax" in names[:-1]:
        fix = "Give one for each layer, as in `relu, softmax`."
        raise given.refusal(ACTIVATION, "only the last layer can be softmax.", fix)
    return names


def _examples(
    given: Given, layers: list[Layer], needs_targets: bool
) -> tuple[Floats, Floats | None]:
    """The inputs, and their targets if there are any."""
    inputs = _rows(given, INPUT, len(layers[0].below), "the weights take")
    if not needs_targets and OUTPUT not in given:
        return inputs, None
    targets = _rows(given, OUTPUT, len(layers[-1].unit), "the weights give")
    if len(targets) != len(inputs):
        cause = f"`input` has {counted(len(inputs), 'row')}, but `output` has {len(targets):,}."
        fix = f"Give each row {counted(targets.shape[1], 'target')}: one for each output unit."
        raise given.refusal(OUTPUT, cause, fix)
    if layers[-1].activation == "softmax" and not equal(targets.sum(axis=1), 1).all():
        fix = "Give 1 for the right class, and 0 for the others."
        raise given.refusal(OUTPUT, "after softmax, a row's targets must add up to 1.", fix)
    return inputs, targets


def _rows(given: Given, key: Key[Floats], width: int, because: str) -> Floats:
    """Where a row has one value, a plain list is several rows."""
    values = given.need(key)
    rows = values.reshape(-1, 1) if width == 1 and values.ndim < 2 else np.atleast_2d(values)
    if rows.shape[1:] != (width,):
        cause = (
            f"a row of `{key.name}` has {counted(rows[0].size, 'value')}, but {because} {width}."
        )
        raise given.refusal(key, cause, f"Correct it, or `weights`, which is {_LAYOUT}")
    return rows
