"""Topics, and the methods that each one sets problems on."""

from collections.abc import Iterable

from tutor.methods.registry import METHODS
from tutor.problem.refusal import Place, Refusal, did_you_mean, quoted
from tutor.problem.scalars import canonical

# What nearly every paper asks, so a new student and a short paper start with these.
CORE = ("knn", "kmeans", "agglomerative", "svm")
FAMILIES = {
    "classification": ("knn", "nearest-centroid", "svm", "confusion"),
    "clustering": ("kmeans", "agglomerative", "kmedoids", "dbscan", "divisive"),
}


def topic_of(method: str) -> str:
    return METHODS[method].topic if method in METHODS else method


def core_first() -> list[str]:
    return list(dict.fromkeys([*CORE, *METHODS]))


def methods_of(word: str, place: Place | None = None) -> list[str]:
    """The method of this name, or each method of this family."""
    known = {
        spelling: (name,)
        for name, listing in METHODS.items()
        for spelling in (name, *listing.aliases)
    } | FAMILIES
    for spelling, methods in known.items():
        if canonical(spelling) == canonical(word):
            return list(methods)
    raise unknown_topic(word, [*METHODS, *FAMILIES], place)


def unknown_topic(word: str, known: Iterable[str], place: Place | None = None) -> Refusal:
    known = list(known)
    fix = did_you_mean(word, known) or f"The topics are {', '.join(known)}."
    return Refusal(f"there is no topic {quoted(word)}.", fix, place)
