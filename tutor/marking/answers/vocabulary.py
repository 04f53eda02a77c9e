"""The other names that students give to an answer file's keys."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np

from tutor.problem.scalars import canonical, fold
from tutor.working.entries import Entry, Number, Numbers, Position
from tutor.working.formula import Chain, Digits, Fence, Num, Row, Symbol, Word
from tutor.working.sheet import Filed
from tutor.working.symbols import usual_name
from tutor.working.ties import equal

# A word stands for the first of its line that the problem has.
_SYNONYMS = tuple(
    line.split()
    for line in (
        "answer finalanswer finalanswers answers ans final result results finalresult solution",
        "iteration merge split swap epoch round sweep gap iter itr it pass step stage cycle",
        "level iteration pass step scan",
        "row example trainingexample instance sample step iteration",
        "specific hypothesis s h specificboundary specifichypothesis",
        "general g generalboundary generalhypothesis generalhypotheses",
        "versionspace vs",
        "query querypoint testpoint q",
        "height distance",
        "centroids means centres centers centre center clustercentres clustercenters mu μ",
        "clusters clustering assignments assignment groups partition",
        "distances distance dist d distancematrix distancetable",
        "similarity similarities sim cosinesimilarity jaccardsimilarity cos",
        "matrix table confusionmatrix contingencytable",
        "hinge hingeloss hingelosses",
        "neighbours nearest nearestneighbours knearestneighbours knn nn n neighbourhoods",
        "prediction predictions predicted predictedclass class label classification",
        "entropy gini impurity branches entropies impurities giniindex info(d) info h(s)",
        "map hmap maphypothesis",
        "evidence p(d)",
        "weighted remainder weightedentropy weightedgini weightedimpurity",
        "gains informationgains informationgain infogain ig sdr",
        "splitinformation splitinfo",
        "root spliton rootnode attribute",
        "sse wcss inertia totalsse sumofsquarederrors rss",
        "iterations numberofiterations passes",
        "join parts merged merge joined pair",
        "height mergeheight mergedistance level",
        "memberships responsibilities posteriors membershipmatrix u",
        "priors mixingcoefficients mixingweights pi",
        "cost totalcost",
        "covariance covariancematrix cov correlationmatrix correlation",
        "centred centered centreddata centereddata meancentred meancentered",
        "eigenvalues eigenvals lambdas λ",
        "determinant det",
        "components principalcomponents pcs uniteigenvectors loadings",
        "explained explainedvariance varianceexplained explainedvarianceratio shares proportions",
        "projected projections projecteddata projectedpoints transformed",
        "core corepoints",
        "border borderpoints boundary",
        "noise noisepoints outliers",
        "itemsets frequentitemsets frequentpatterns patterns frequent",
        "rules associationrules strongrules strong",
        "counts supportcounts",
        "bases conditionalpatternbases conditionalbases patternbases",
        "tree fptree",
        "supportvectors sv svs",
        "alphas multipliers lagrangemultipliers α λ lambdas",
        "alpha α say amountofsay",
        "error ε epsilon weightederror",
        "misclassified mistakes wrongrows",
        "w weights weightvector slope coefficients",
        "b bias intercept",
        "meanx xbar xmean meanofx x̄",
        "meany ybar ymean meanofy ȳ",
        "fitted fittedvalues yhat ŷ",
        "gradientw dw dj/dw ∂j/∂w",
        "gradientb db dj/db ∂j/∂b",
        "r2 rsquared r^2 r² coefficientofdetermination",
        "probabilities probability p rowp",
        "z rowz logit logodds",
        "net netinput weightedsum yin",
        "output o",
        "recall sensitivity tpr truepositiverate hitrate",
        "fpr falsepositiverate fallout",
        "auc area areaunderthecurve areaundercurve auroc",
        "specificity tnr truenegativerate",
        "precision ppv positivepredictivevalue",
        "f1 f1score fscore fmeasure f1measure",
        "accuracy acc meanaccuracy averageaccuracy",
        "ranking order",
        "tp truepositives",
        "fp falsepositives",
        "fn falsenegatives",
        "tn truenegatives",
        "rand randindex ri",
        "adjustedrand adjustedrandindex ari",
        "q qtable qvalues qmatrix",
        "values v vtable statevalues utilities",
        "policy π actions bestactions",
        "target tdtarget sample",
        "silhouette silhouettescore silhouettecoefficient meansilhouette",
    )
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_ORDINAL = re.compile(rf"(?:(\d+)(?:st|nd|rd|th)|({'|'.join(_ORDINALS)}))(\D+)")
_ABOUT_THE_FILE = re.compile(
    r"(?:student|full|first|last|candidate)?(?:name|id|number|no\.?)|student|author|by|roll.*|reg.*"
    r"|usn|date|course|section|e?mail|title|method|problem|question|(?:note|comment|remark)s?"
)

# The cells of a larger entry are not looked for by their printed names.
MOST_NAMED = 512


@lru_cache(maxsize=4096)
def key_form(text: str) -> str:
    return canonical(text).replace("neighbor", "neighbour")


def stem(form: str) -> str:
    """`iteration2` without its number."""
    return form.rstrip("0123456789")


def meant(text: str, known: Collection[str]) -> str:
    """The `known` form that a key stands for, or else its own. `known` has `iteration1`."""
    form = key_form(text)
    if form in known or not known:
        return form
    bare = re.sub(r"[#.'=]", "", key_form(usual_name(text)))
    if place := _ORDINAL.fullmatch(bare):
        bare = f"{place[3]}{place[1] or _ORDINALS.index(place[2]) + 1}"
    # A number may be part of the word, as in f1, or count a step.
    for word, number in ((bare, ""), (stem(bare), bare[len(stem(bare)) :])):
        word = re.sub(r"^(?:new|final|updated|initial|best|optimal|macro)(?=.{3})", "", word)
        spellings = [word, f"{word}s", word.removesuffix("s")]
        lines = ([other for line in _SYNONYMS if w in line for other in line] for w in spellings)
        for other in [word, *next(lines), *spellings, *chain(*lines)]:
            if other + "1" * bool(number) in known and (len(word) > 1 or not number):
                return other + number
    return form


def probability_form(text: str) -> str:
    """The same for `P(¬B | J, M)` and `p(not b | M, J=true)`. Any other kind of key has none."""
    if not (inside := re.fullmatch(r"p ?\((.+)\)", fold(text))):
        return ""
    events = re.sub(r"\bnot |[~∼!]", "¬", inside[1]).replace(" ", "")
    events = re.sub(r"([^,|]+)=false\b", r"¬\1", re.sub(r"=true\b", "", events))
    return "|".join(",".join(sorted(side.split(","))) for side in events.split("|"))


def printed_probabilities(entry: Entry[Any]) -> dict[str, Position]:
    """Its cells that the working prints as P(…), by the forms of those names."""
    if not isinstance(entry, Number | Numbers) or not entry.why:
        return {}
    if np.size(entry.value) > MOST_NAMED:
        return {}
    cells = map(tuple, np.argwhere(np.isfinite(entry.value)).tolist())
    named = ((probability_form(_left_side(entry.why(*cell))), cell) for cell in cells)
    return {form: cell for form, cell in named if form}


def _left_side(formula: object) -> str:
    match formula:
        case Chain(items):
            return _left_side(items[0])
        case Row(items):
            return "".join(map(_left_side, items))
        case Fence(left, body, right):
            return left + _left_side(body) + right
        case Symbol(text) | Word(text) | Digits(text):
            return text
        case Num(value):
            return f"{float(value):g}"
    return "?"


class Vocabulary:
    """A problem's keys, by the key that they stand under. `main` is the answer's chief key.

    `hypotheses` are the keys that hold those, and `signs` the keys whose value may be `-`.
    """

    def __init__(
        self,
        records: Sequence[Filed] = (),
        main: str = "",
        hypotheses: Iterable[str] = (),
        signs: Iterable[str] = (),
    ) -> None:
        self.main, self.hypotheses = main, set(map(key_form, hypotheses))
        self.records, self.signs = records, set(map(key_form, signs))
        self.under: dict[str, set[str]] = {}
        self._forms: dict[tuple[str, str], str] = {}
        for path in (path for filed in records for path in (filed.path, filed.answer_path)):
            forms = list(map(key_form, path))
            for parent, form in zip(["", *forms], forms):
                self.under.setdefault(stem(parent), set()).add(form)
        # The keys of the answer may stand at the top as well.
        self.under[""] = self.under.get("", set()) | self.under.get("answer", set())

    @cached_property
    def probabilities(self) -> dict[str, list[tuple[Filed, float]]]:
        """The entries that have a value under each printed name, and those values."""
        found: dict[str, list[tuple[Filed, float]]] = {}
        for filed in self.records:
            for form, cell in printed_probabilities(filed.entry).items():
                found.setdefault(form, []).append((filed, np.asarray(filed.entry.value)[cell]))
        return found

    def places_of(self, key: str, step: str) -> list[tuple[tuple[str, ...], Entry[Any]]]:
        """The paths and entries that a key such as `P(B | J)` under `step` may fill, best first."""
        if not (form := probability_form(key)):
            return []
        named = [
            (filed, value)
            for filed, value in self.probabilities.get(form, ())
            if step in ("", "answer", key_form(filed.place[0]))
        ]
        # Two attributes may each have a P(Yes | No).
        if not all(equal(value, named[0][1]) for _, value in named):
            return []
        entries = sorted((filed for filed, _ in named), key=lambda filed: not filed.answer_path)
        working = [(filed.path, filed.entry) for filed in entries if filed.path]
        final = [(filed.answer_path, filed.entry) for filed in entries if filed.answer_path]
        return final + working if step == "answer" else working + final

    def keys_under(self, form: str) -> set[str]:
        return self.under.get(stem(form), set())

    def form(self, key: str, parent: str = "") -> str:
        """The form of the problem's key that this one stands for."""
        if (key, parent) not in self._forms:
            self._forms[key, parent] = meant(key, self.keys_under(key_form(parent)))
        return self._forms[key, parent]

    def path(self, at: str) -> str:
        """The same for each key of a path."""
        forms = [""]
        for key in at.split("/"):
            forms.append(self.form(key, forms[-1]))
        return "/".join(forms[1:])

    @property
    def keys(self) -> set[str]:
        return set().union(*self.under.values())


def is_about_the_file(text: str) -> bool:
    """A key such as `name` or `student id`."""
    return bool(_ABOUT_THE_FILE.fullmatch(key_form(text)))
