"""Every method, by name. Only the one in use is imported."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from tutor.problem.refusal import Place, Refusal, did_you_mean
from tutor.problem.scalars import canonical

if TYPE_CHECKING:
    from tutor.toolkit.method import Method


class Listing(NamedTuple):
    """`family` is the package that holds the method, and `topic` the lesson that teaches it."""

    family: str
    topic: str
    aliases: tuple[str, ...] = ()


FAMILIES = {
    "classification": "Classification",
    "clustering": "Clustering",
    "regression": "Regression",
    "probabilistic": "Bayesian learning",
    "neural": "Neural networks",
    "reinforcement": "Reinforcement learning",
    "mining": "Data mining",
    "scores": "Distances and scores",
}
METHODS = {
    "distance": Listing("scores", "distance", ("distances", "metric")),
    "knn": Listing(
        "classification",
        "knn",
        ("k-nearest-neighbours", "k-nearest-neighbors", "nearest-neighbour"),
    ),
    "knn-regression": Listing("regression", "knn"),
    "knn-impute": Listing("regression", "knn", ("impute", "knn-imputation")),
    "nearest-centroid": Listing(
        "classification", "nearest-centroid", ("centroid-classifier", "rocchio")
    ),
    "kmeans": Listing("clustering", "kmeans", ("kmean", "lloyd")),
    "elbow": Listing("clustering", "elbow"),
    "kmedoids": Listing("clustering", "kmedoids", ("kmedoid", "pam")),
    "agglomerative": Listing("clustering", "agglomerative", ("hierarchical", "agnes", "hac")),
    "divisive": Listing("clustering", "divisive"),
    "dbscan": Listing("clustering", "dbscan"),
    "fuzzy-cmeans": Listing("clustering", "fuzzy-cmeans", ("fcm", "cmeans")),
    "gaussian-mixture": Listing("clustering", "gaussian-mixture", ("gmm", "em")),
    "svm": Listing("classification", "svm", ("support-vector-machine", "svc")),
    "svm-regression": Listing("regression", "svm", ("svr",)),
    "decision-tree": Listing(
        "classification", "decision-tree", ("id3", "c4.5", "c45", "cart", "tree", "regression-tree")
    ),
    "find-s": Listing("classification", "version-space"),
    "candidate-elimination": Listing(
        "classification", "version-space", ("version-space", "concept-learning")
    ),
    "adaboost": Listing("classification", "adaboost", ("boosting",)),
    "svm-gradient": Listing("classification", "svm"),
    "linear-regression": Listing(
        "regression",
        "linear-regression",
        ("least-squares", "ols", "ridge", "polynomial-regression"),
    ),
    "logistic-regression": Listing("regression", "logistic-regression", ("logistic", "logit")),
    "local-regression": Listing(
        "regression", "local-regression", ("locally-weighted-regression", "lwr", "loess", "lowess")
    ),
    "bayes": Listing("probabilistic", "bayes", ("bayes-theorem", "bayes-rule", "bayes-optimal")),
    "naive-bayes": Listing("probabilistic", "naive-bayes", ("nb", "naive-bayesian")),
    "bayes-network": Listing(
        "probabilistic", "bayes-network", ("bayesian-network", "belief-network", "bayes-net", "bbn")
    ),
    "perceptron": Listing("neural", "perceptron", ("adaline", "delta-rule", "hebb")),
    "neural-network": Listing(
        "neural", "neural-network", ("backpropagation", "backprop", "mlp", "ann")
    ),
    "q-learning": Listing("reinforcement", "q-learning", ("sarsa",)),
    "value-iteration": Listing("reinforcement", "value-iteration", ("mdp", "bellman")),
    "apriori": Listing(
        "mining", "apriori", ("fp-growth", "fp-tree", "association-rules", "frequent-itemsets")
    ),
    "pca": Listing("mining", "pca", ("principal-components", "principal-component-analysis")),
    "rand-index": Listing("scores", "rand-index", ("rand",)),
    "silhouette": Listing("scores", "silhouette"),
    "confusion": Listing("scores", "confusion", ("confusion-matrix",)),
    "roc": Listing("scores", "roc", ("auc", "roc-curve")),
    "error-interval": Listing("scores", "error-interval", ("confidence-interval",)),
}
# The settings that an alias stands for.
IMPLIED: dict[str, dict[str, str]] = {
    "pam": {"update": "swap"},
    "fp-growth": {"working": "fp-growth"},
    "fp-tree": {"working": "fp-growth"},
    "sarsa": {"rule": "sarsa"},
    "id3": {"criterion": "gain", "branching": "multiway"},
    "c4.5": {"criterion": "gain-ratio", "branching": "multiway"},
    "c45": {"criterion": "gain-ratio", "branching": "multiway"},
    "cart": {"criterion": "gini", "branching": "binary"},
    "regression-tree": {"criterion": "variance"},
    "adaline": {"rule": "delta"},
    "delta-rule": {"rule": "delta"},
    "hebb": {"rule": "hebb"},
    "ridge": {"ridge": "1"},
    "polynomial-regression": {"degree": "2"},
}


def method(name: str) -> "Method[Any]":
    module = import_module(f"{__package__}.{METHODS[name].family}.{name.replace('-', '_')}")
    found: Method[Any] = module.METHOD
    return found


def find(word: str) -> str | None:
    """The method that has this name or alias."""
    wanted = canonical(word)
    found = (name for name, x in METHODS.items() if wanted in map(canonical, (name, *x.aliases)))
    return next(found, None)


def method_named(word: str, place: Place | None = None) -> str:
    if name := find(word):
        return name
    aliases = [alias for listing in METHODS.values() for alias in listing.aliases]
    near = did_you_mean(word, METHODS) or did_you_mean(word, aliases)
    fix = near or f"The methods are:{in_families(METHODS)}"
    raise Refusal(f"unknown method `{word}`.", fix, place)


def by_family(names: Iterable[str]) -> dict[str, list[str]]:
    """Methods or topics, under the titles of their families."""
    # A topic is in the family of its first method, and a survey has the name of its family.
    family_of = {x.topic: x.family for x in reversed(METHODS.values())}
    family_of |= {name: x.family for name, x in METHODS.items()}
    found: dict[str, list[str]] = {title: [] for title in FAMILIES.values()}
    for name in names:
        found.setdefault(FAMILIES.get(family_of.get(name, name), "Other"), []).append(name)
    return {title: own for title, own in found.items() if own}


def in_families(names: Iterable[str]) -> str:
    """For a message: a line for each family."""
    return "".join(f"\n{title}: {', '.join(own)}" for title, own in by_family(names).items())


def setting_alias(word: str) -> str:
    """The usual spelling of an alias that implies a setting; otherwise nothing."""
    return next((alias for alias in IMPLIED if canonical(alias) == canonical(word)), "")


def implied(word: str) -> dict[str, str]:
    """The settings that this name of a method stands for."""
    return IMPLIED.get(setting_alias(word), {})
