"""Topics, and the methods that each one sets problems on."""

from tutor.methods.registry import FAMILIES, METHODS, in_families
from tutor.problem.refusal import Place, Refusal, did_you_mean, quoted
from tutor.problem.scalars import canonical

# What nearly every paper asks, so a new student and a short paper start with these.
CORE = ("knn", "kmeans", "agglomerative", "svm")


def topic_of(method: str) -> str:
    return METHODS[method].topic if method in METHODS else method


def core_first() -> list[str]:
    return list(dict.fromkeys([*CORE, *METHODS]))


def methods_of(word: str, place: Place | None = None) -> list[str]:
    """The method of this name, or each method of this family."""
    for name, listing in METHODS.items():
        if canonical(word) in map(canonical, (name, *listing.aliases)):
            return [name]
    for family, title in FAMILIES.items():
        if canonical(word) in (family, canonical(title)):
            return [name for name in core_first() if METHODS[name].family == family]
    fix = did_you_mean(word, [*METHODS, *FAMILIES])
    fix = fix or f"Name one of these families, or a method:{in_families(METHODS)}"
    raise Refusal(f"there is no topic {quoted(word)}.", fix, place)
