"""Every method, by name. Only the one in use is imported."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .method import Method, Slip


class Listing(NamedTuple):
    """`topic` is the lesson that teaches the method."""

    topic: str
    aliases: tuple[str, ...] = ()


METHODS = {
    "distance": Listing("distance", ("distances", "metric")),
    "knn": Listing("knn", ("k-nearest-neighbours", "k-nearest-neighbors", "nearest-neighbour")),
    "knn-regression": Listing("knn"),
    "knn-impute": Listing("knn", ("impute", "knn-imputation")),
    "nearest-centroid": Listing("nearest-centroid", ("centroid-classifier", "rocchio")),
    "kmeans": Listing("kmeans", ("kmean", "lloyd")),
    "elbow": Listing("elbow"),
    "kmedoids": Listing("kmedoids", ("kmedoid", "pam")),
    "agglomerative": Listing("agglomerative", ("hierarchical", "agnes", "hac")),
    "divisive": Listing("divisive"),
    "dbscan": Listing("dbscan"),
    "fuzzy-cmeans": Listing("fuzzy-cmeans", ("fcm", "cmeans")),
    "gaussian-mixture": Listing("gaussian-mixture", ("gmm", "em")),
    "svm": Listing("svm", ("support-vector-machine", "svc")),
    "svm-regression": Listing("svm", ("svr",)),
    "svm-gradient": Listing("svm"),
    "rand-index": Listing("rand-index", ("rand",)),
    "silhouette": Listing("silhouette"),
    "confusion": Listing("confusion", ("confusion-matrix",)),
}


def part(name: str, module: str = "") -> ModuleType:
    folder = f"{__package__}.{name.replace('-', '_')}"
    return import_module(f"{folder}.{module}" if module else folder)


def method(name: str) -> "Method[Any]":
    found: Method[Any] = part(name).METHOD
    return found


def slips(name: str) -> Sequence["Slip"]:
    found: Sequence[Slip] = part(name, "slips").SLIPS
    return found
