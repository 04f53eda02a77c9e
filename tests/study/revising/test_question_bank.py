"""The bank's answers agree with the solver, and cannot be guessed from the look of the options."""

import re
from fractions import Fraction

import pytest

from tutor import api
from tutor.study.bank import bank

BANK = {question.id: question for question in bank()}


def number(text):
    try:
        return Fraction(text.removeprefix("k = ").replace("−", "-"))
    except ValueError:
        return None


def options(question):
    return [question.answer, *question.wrong]


NUMERIC = [q for q in BANK.values() if None not in map(number, options(q))]
WORDED = [q for q in BANK.values() if q not in NUMERIC]


def words(text):
    return set(re.findall(r"\w+", text.casefold()))


def likeness(one, other):
    return Fraction(len(words(one) & words(other)), len(words(one) | words(other)))


def shares_by_rank(questions, measure):
    """How often the right option is first, second and so on by this measure. Ties are shared."""
    shares = [0] * 4
    for question in questions:
        right = measure(question.answer, question)
        values = sorted(measure(option, question) for option in options(question))
        for rank, value in enumerate(values):
            shares[rank] += (value == right) / values.count(right) / len(questions)
    return shares


def test_the_right_number_is_as_often_the_smallest_as_any_other():
    shares = shares_by_rank(NUMERIC, lambda option, _: number(option))
    assert shares == pytest.approx([0.25] * 4, abs=0.05)


def test_no_number_is_offered_twice_in_two_spellings():
    assert all(len(set(map(number, options(q)))) == 4 for q in NUMERIC)


MEASURES = {
    "length": lambda option, _: len(option),
    "likeness to the question": lambda option, q: likeness(option, q.question),
    "likeness to the other options": lambda option, q: sum(likeness(option, o) for o in options(q)),
}


@pytest.mark.parametrize("name", MEASURES)
def test_the_right_wording_has_no_usual_rank(name):
    assert shares_by_rank(WORDED, MEASURES[name]) == pytest.approx([0.25] * 4, abs=0.06)


CUES = {
    "an absolute": r"\b(always|only|all|every|exactly|must)\b",
    "a hedge": r"\b(can|may|about|almost|tends?|usually|some|nearly|similar)\b",
    "a negative": r"\b(not|no|never|nothing|cannot)\b",
    "a conjunction": r"\b(and|or)\b",
    "a comma": ",",
}


@pytest.mark.parametrize("name", CUES)
def test_no_kind_of_word_marks_an_option_as_right_or_wrong(name):
    cued = [[bool(re.search(CUES[name], o, re.IGNORECASE)) for o in options(q)] for q in WORDED]
    telling = [row for row in cued if not all(row)]
    right = sum(row[0] for row in telling) / sum(map(sum, telling))
    assert right == pytest.approx(0.25, abs=0.08)


def distance(metric, *points):
    return {"method": "distance", "metric": metric, "data": list(points)}


def merging(linkage, *points):
    return {"method": "agglomerative", "linkage": linkage, "data": list(points)}


def counts(tp, fp, fn, tn):
    return {"method": "confusion", "tp": tp, "fp": fp, "fn": fn, "tn": tn}


# Each question's problem, and the way to its value in the JSON answer.
SOLVED = {
    "distance-euclidean-value": (distance("euclidean", [1, 2], [7, 10]), "distance"),
    "distance-manhattan-value": (distance("manhattan", [2, 7], [5, 3]), "distance"),
    "distance-chebyshev-value": (distance("chebyshev", [1, 5, 2], [3, 2, 8]), "distance"),
    "distance-hamming-value": (distance("hamming", "1011010", "1001110"), "distance"),
    "distance-cosine": (distance("cosine", [1, 2], [3, 6]), "similarity"),
    "distance-jaccard": (distance("jaccard", "11100", "01111"), "similarity"),
    "agglomerative-single": (merging("single", 1, 3, 7, 12), "heights", 1),
    "agglomerative-complete": (merging("complete", 2, 5, 8, 14), "heights", -1),
    "confusion-precision": (counts(6, 2, 4, 8), "precision"),
    "confusion-recall": (counts(9, 1, 6, 4), "recall"),
    "confusion-f1": (counts(1, 0, 3, 1), "f1"),
    "kmeans-update": ({"method": "kmeans", "k": 1, "data": [3, 4, 11]}, "centroids", 0, 0),
    "kmeans-sse": ({"method": "kmeans", "k": 1, "data": [2, 4, 9]}, "sse"),
    "kmedoids-cost": (
        {"method": "kmedoids", "data": [2, 10, 1, 4, 9, 13], "medoids": [2, 10]},
        "cost",
    ),
    "elbow-read": ({"method": "elbow", "sse": [900, 480, 90, 75, 64, 56]}, "k"),
    "rand-index-renamed": (
        {"method": "rand-index", "actual": [1, 1, 2, 2], "predicted": [2, 2, 1, 1]},
        "rand",
    ),
    "knn-regression": (
        {"method": "knn-regression", "k": 3, "data": [[1, 4], [2, 5], [3, 12]], "query": [0]},
        "predictions",
        0,
    ),
    "svm-width": ({"method": "svm", "positive": [[0.24, 0.32]], "negative": [[0, 0]]}, "margin"),
}


@pytest.mark.parametrize("name", SOLVED)
def test_an_answer_is_what_the_solver_gives(name):
    problem, *way = SOLVED[name]
    found = api.solve(problem).answer
    for key in way:
        found = found[key]
    assert found == pytest.approx(number(BANK[name].answer))
