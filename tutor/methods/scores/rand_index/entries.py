"""What the Rand index writes on the sheet."""

from collections.abc import Callable, Sequence

from tutor.working.arrays import Floats, Ints
from tutor.working.entries import Axis, Labels, Number, Numbers, Reason
from tutor.working.formula import MOST_TERMS, Formula, Word, chain, joined, math, result, total
from tutor.working.prose import Text, counted, say

from .counts import KINDS, Counts, pairs_among
from .problem import Comparison

MEANINGS = {
    "TP": "the same cluster and the same class",
    "FP": "the same cluster but different classes",
    "FN": "different clusters but the same class",
    "TN": "different clusters and different classes",
}
_WITHIN = {
    "all pairs": ("the number of pairs of points", math("C(n, 2) = {n(n − 1)}/2")),
    "same cluster": ("the number of pairs that share a cluster", math('Σ C("row total", 2)')),
    "same class": ("the number of pairs that share a class", math('Σ C("column total", 2)')),
    "TP": (f"TP, the number of pairs in {MEANINGS['TP']}", math('Σ C("cell", 2)')),
}
_COUNT_THEM = say("Count the pairs of that kind in the table.")
_KIND = say("P means the same cluster and N different ones; T means that the classes agree.")
_RAND = math('Rand = {TP + TN}/{"all pairs"}')
_EXPECTED = math('E = {(TP + FP)·(TP + FN)}/{"all pairs"}')
_ADJUSTED = math('ARI = {TP − E}/{M − E}", where "M = {(TP + FP) + (TP + FN)}/2')
_PURITY = math('purity = {Σ "largest count in each row"}/n')


def table(problem: Comparison, counts: Floats) -> Numbers:
    def why(cluster: int, kind: int) -> Text:
        points = counted(int(counts[cluster, kind]), "point")
        words = "Cluster # has # of class #."
        return say(words, problem.clusters[cluster], points, problem.classes[kind])

    return Numbers(
        key="table",
        value=counts,
        axes=(Axis(problem.clusters), Axis(problem.classes)),
        exact=True,
        least=0,
        ask="how many points of each class are in each cluster",
        rule=say("Each point adds 1 to the cell in its cluster's row and its class's column."),
        why=why,
    )


def pair_kinds(problem: Comparison, pairs: Sequence[tuple[int, int]], kinds: Ints) -> Labels:
    rows = problem.rows

    def why(pair: int) -> Text:
        kind = KINDS[kinds[pair]]
        return say("# and # are in #: #.", *map(rows.label, pairs[pair]), MEANINGS[kind], kind)

    names = [f"{rows.names[a]} {rows.names[b]}" for a, b in pairs]
    return Labels(
        key="pairs",
        value=kinds,
        rows=Axis(names, members=pairs, base=rows),
        among=Axis(KINDS),
        ask="whether each pair is TP, FP, FN or TN",
        rule=_KIND,
        why=why,
    )


def _count(
    key: str, value: float, rule: Reason, why: Callable[[], Reason], ask: str = ""
) -> Number:
    ask = ask or f"{key}, the number of pairs in {MEANINGS[key]}"
    return Number(key=key, value=value, exact=True, least=0, marks=0.5, ask=ask, rule=rule, why=why)


def tallied(kind: int, count: float) -> Number:
    key = KINDS[kind]
    return _count(
        key,
        count,
        _COUNT_THEM,
        lambda: say("The table has # of kind #.", counted(int(count), "pair"), key),
    )


def pairs_within(key: str, sizes: Floats, pairs: float) -> Number:
    def why() -> Formula:
        groups = sizes[sizes > 1]
        if not groups.size:
            return chain(Word(key), pairs)
        terms = [math("C(#, 2)", size) for size in groups[: MOST_TERMS + 1]]
        terms[-1] = math("C(#, 2)", groups[-1])
        if len(groups) == 1:
            return chain(Word(key), terms[0], math("{#·#}/2", groups[0], groups[0] - 1), pairs)
        return chain(Word(key), total(terms), total(pairs_among(groups)), pairs)

    return _count(key, pairs, _WITHIN[key][1], why, _WITHIN[key][0])


def remainder(key: str, value: float, whole: str, count: float, **less: float) -> Number:
    rule = joined(" − ", [whole, *less])
    return _count(
        key,
        value,
        chain(Word(key), rule),
        lambda: chain(Word(key), rule, joined(" − ", [count, *less.values()]), value),
    )


def rand(counts: Counts, value: float) -> Number:
    def why() -> Formula:
        tp, tn, pairs = counts.tp, counts.tn, counts.pairs
        stages = math("{# + #}/#", tp, tn, pairs), math("#/#", tp + tn, pairs)
        return chain(math("Rand"), *stages, result(value))

    return Number(
        answer="rand",
        value=value,
        least=0,
        marks=3,
        ask="the Rand index",
        predict="What is the Rand index?",
        rule=_RAND,
        why=why,
    )


def expected(counts: Counts, value: float) -> Number:
    def why() -> Formula:
        share = math("{#·#}/#", counts.same_cluster, counts.same_class, counts.pairs)
        return chain(math("E"), share, result(value))

    ask = "E, the number of TP pairs that chance would give"
    return Number(key="expected", value=value, least=0, marks=0.5, ask=ask, rule=_EXPECTED, why=why)


def adjusted(counts: Counts, chance: float, value: float) -> Number:
    def why() -> Reason:
        if counts.trivial:
            return say("$ARI = 0/0$ here. The clusters are the classes, so it is taken to be 1.")
        share = math("{# − #}/{# − #}", counts.tp, chance, counts.most, chance)
        return chain(math("ARI"), share, result(value))

    return Number(
        answer="adjusted_rand",
        value=value,
        marks=1.5,
        ask="the adjusted Rand index",
        rule=_ADJUSTED,
        why=why,
    )


def purity(counts: Floats, size: int, value: float) -> Number:
    def why() -> Formula:
        largest = counts.max(axis=1)
        stages = math("#/#", total(largest), size), math("#/#", largest.sum(), size)
        return chain(math("purity"), *stages, result(value))

    return Number(
        answer="purity", value=value, least=0, marks=1.5, ask="the purity", rule=_PURITY, why=why
    )
