from collections import Counter

import pytest

from tutor.methods.registry import METHODS
from tutor.problem.refusal import Refusal
from tutor.study.explaining import glossary, lesson


@pytest.mark.parametrize(
    ("word", "topic"),
    [
        ("k-means", "kmeans"),
        ("K Means", "kmeans"),
        ("the k-means algorithm", "kmeans"),
        ("kmaens", "kmeans"),
        ("hierarchical", "agglomerative"),
        ("hierarchical clustering", "agglomerative"),
        ("heirarchical", "agglomerative"),
        ("aglomerative", "agglomerative"),
        ("PAM", "kmedoids"),
        ("k-mediods", "kmedoids"),
        ("support vector machines", "svm"),
        ("k nearest neighbor", "knn"),
        ("silouette", "silhouette"),
        ("clustering", "clustering"),
        ("agglo", "agglomerative"),
        ("fuzzy c-means", "fuzzy-cmeans"),
        ("distance metrics", "distance"),
    ],
)
def test_a_topic_is_found_however_it_is_written(word, topic):
    found = glossary.find(word)
    assert (found.lesson.topic, found.section) == (topic, None)


@pytest.mark.parametrize(
    ("word", "term", "topic"),
    [
        ("margin", "margin", "svm"),
        ("hinge", "hinge loss", "svm"),
        ("medoid", "medoid", "kmedoids"),
        ("Lazy Learner", "lazy learner", "knn"),
        ("support vectors", "support vector", "svm"),
        ("what is a dendogram", "dendrogram", "agglomerative"),
        ("euclidean", "Euclidean distance", "distance"),
        ("manhatten", "Manhattan distance", "distance"),
        ("kmeans++", "k-means++", "kmeans"),
        ("hard clustering", "hard clustering", "clustering"),
        ("nonlinear svm", "non-linear SVM", "svm"),
    ],
)
def test_a_term_is_found_with_its_lesson(word, term, topic):
    found = glossary.find(word)
    assert (found.term.name, found.lesson.topic) == (term, topic)


def test_no_term_hides_another():
    terms = [(name, subject) for name, subject in glossary.subjects() if subject.term]
    assert Counter(name.casefold() for name, _ in terms).most_common(1)[0][1] == 1
    for name, subject in terms:
        assert glossary.find(name).lesson is subject.lesson, name


def test_every_method_has_a_lesson_or_a_section_of_one():
    for method in METHODS:
        found = glossary.find(method)
        taught = found.section.method if found.section else found.lesson.topic
        assert method == taught or found.lesson.example.startswith(method)


def test_a_method_reads_only_its_own_lesson():
    lesson._shipped.cache_clear()
    glossary.find("k-means")
    assert lesson._shipped.cache_info().currsize == 1


@pytest.mark.parametrize(
    "word", ["genetic programming", "???", "", "x" * 100_000, "../questions/knn"]
)
def test_what_is_not_taught_is_refused(word):
    with pytest.raises(Refusal, match="lists the topics"):
        glossary.find(word)


def test_part_of_a_name_brings_suggestions():
    with pytest.raises(Refusal, match="Did you mean `train-test split`, `test set`"):
        glossary.find("test")
