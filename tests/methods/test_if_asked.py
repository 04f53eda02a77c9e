"""A further result earns marks only when `ask` names it, so an older answer loses none."""

import pytest

from tests.support import checked
from tutor import worksheet

RAND = {"method": "rand-index", "actual": "a a a b b", "predicted": [1, 1, 2, 2, 2]}
FUZZY = {"method": "fuzzy-cmeans", "data": [1, 4, 6, 11], "centroids": [2, 8], "iterations": 1}
MIXTURE = {"method": "gaussian-mixture", "means": [1, 5], "variances": 2, "query": 2}
LABELLED = {"method": "kmeans", "k": 2, "data": "x c\n1 a\n2 b\n8 b\n9 b", "target": "c"}


@pytest.mark.parametrize(
    ("problem", "key"),
    [
        (RAND, "jaccard"),
        (RAND, "entropy"),
        (LABELLED, "entropy"),
        (FUZZY, "objective"),
        (MIXTURE, "predictions"),
    ],
)
def test_a_further_result_is_marked_only_when_it_is_asked_for(problem, key):
    for keys in ({}, {"marks": 6}):
        older = worksheet(problem | keys, filled=True)
        assert f"{key}:" not in older
        marks = checked(problem | keys, older)
        assert marks.score == marks.out_of > 0
    asked = problem | {"ask": key, "marks": 6}
    assert checked(asked, older).score < 6
    assert checked(asked, worksheet(asked, filled=True)).score == 6
