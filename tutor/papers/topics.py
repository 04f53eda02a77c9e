"""Topics, and the methods that each one sets problems on."""

from tutor.methods.registry import FAMILIES, METHODS, find, in_families
from tutor.problem import course, library
from tutor.problem.refusal import Place, Refusal, did_you_mean, quoted
from tutor.problem.scalars import canonical

# What nearly every paper asks, so a new student and a short paper start with these.
CORE = ("knn", "kmeans", "agglomerative", "svm")


def topic_of(method: str) -> str:
    return METHODS[method].topic if method in METHODS else method


def course_methods() -> dict[str, float]:
    """The methods on the course, each with its weight, and the core ones first."""
    weights = course.current().weights or dict.fromkeys(METHODS, 1.0)
    return {name: weights[name] for name in (*CORE, *weights) if name in weights}


def course_topics() -> dict[str, float]:
    """The lessons that teach those. Each has the greatest weight of its methods."""
    found: dict[str, float] = {}
    for name, weight in course_methods().items():
        found[topic_of(name)] = max(weight, found.get(topic_of(name), 0))
    # The survey belongs to any course with two ways to cluster.
    if sum(METHODS[name].family == "clustering" for name in course_methods()) > 1:
        found["clustering"] = min(found.values())
    own = course.current()
    for topic in (file.stem for file in library.files_in(own.lessons)):
        found.setdefault(topic, own.own_weights.get(topic, 1))
    return found


def core_first() -> list[str]:
    return list(course_methods())


def methods_of(word: str, place: Place | None = None) -> list[str]:
    """The method of this name, or those of this family: the course's, if it has any."""
    if method := find(word):
        return [method]
    for family, title in FAMILIES.items():
        if canonical(word) in (family, canonical(title)):
            whole = [name for name, listing in METHODS.items() if listing.family == family]
            return [name for name in core_first() if name in whole] or whole
    fix = did_you_mean(word, [*METHODS, *FAMILIES])
    fix = fix or f"Name one of these families, or a method:{in_families(METHODS)}"
    raise Refusal(f"there is no topic {quoted(word)}.", fix, place)
