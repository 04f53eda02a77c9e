"""The other names that students give to an answer file's keys."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import chain

from tutor.problem.scalars import canonical
from tutor.working.symbols import usual_name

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


class Vocabulary:
    """A problem's keys, by the key that they stand under. `main` is the answer's chief key.

    `hypotheses` are the keys that hold those, and `signs` the keys whose value may be `-`.
    """

    def __init__(
        self,
        paths: Iterable[tuple[str, ...]] = (),
        main: str = "",
        hypotheses: Iterable[str] = (),
        signs: Iterable[str] = (),
    ) -> None:
        self.main, self.hypotheses = main, set(map(key_form, hypotheses))
        self.signs = set(map(key_form, signs))
        self.under: dict[str, set[str]] = {}
        self._forms: dict[tuple[str, str], str] = {}
        for path in paths:
            forms = list(map(key_form, path))
            for parent, form in zip(["", *forms], forms):
                self.under.setdefault(stem(parent), set()).add(form)
        # The keys of the answer may stand at the top as well.
        self.under[""] = self.under.get("", set()) | self.under.get("answer", set())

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
