"""Each class is summed up by its mean, and a query takes the class of the nearest mean."""

from typing import NamedTuple

import numpy as np

from tutor.methods.holdout import HOLDOUT_KEYS, Holdout, evaluate, scoring_lines
from tutor.methods.holdout.keys import read_task
from tutor.methods.space.keys import SPACE_KEYS, need_means, read_space
from tutor.methods.space.metrics import measure
from tutor.methods.space.nearest import nearest, sums
from tutor.methods.space.partition import MOST_CELLS
from tutor.methods.space.space import Space
from tutor.problem.given import Given
from tutor.problem.keys import DATA, QUERY
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from . import working
from .working import Classes

KEYS = (*SPACE_KEYS, QUERY, *HOLDOUT_KEYS)


class NearestCentroid(NamedTuple):
    space: Space
    holdout: Holdout | None


def read(given: Given) -> NearestCentroid:
    need_means(given, "nearest centroid", "Use `method: knn`, or another metric.")
    space = read_space(given, queries=True, target="class")
    holdout = read_task(given, space)
    asked = space.new + (len(holdout.rows) if holdout else 0)
    if asked * len(space.data.classes) > MOST_CELLS:
        cause = f"{asked:,} points and {len(space.data.classes):,} classes are too many to compare."
        raise given.refusal(DATA, cause, "Check that `target` names the column of classes.")
    return NearestCentroid(space, holdout)


def algorithm(problem: NearestCentroid) -> list[str]:
    return [
        "Find each class's centroid: the mean of its rows.",
        "Measure from the query to each centroid. The nearest gives the class.",
        *scoring_lines(problem.holdout),
    ]


def solve(problem: NearestCentroid, sheet: Sheet) -> None:
    evaluate(problem.holdout, problem.space, classify, sheet, line=3)


def classify(space: Space, sheet: Sheet) -> Ints:
    # A class that has only test rows has no centroid.
    present = np.flatnonzero(np.bincount(space.data.labels))
    classes = Classes(space, present, np.searchsorted(present, space.data.labels))
    with sheet.step("The centroid of each class", line=1):
        centroids = snap(sheet.apply(means, space.points, classes.labels), space.size)
        centroids = sheet.record(working.centroids_entry(classes, centroids))
        sheet.show(working.centroids, classes)
    with sheet.step("Distance to each centroid", line=2):
        distances = sheet.apply(measure, space.metric, space.queries, centroids)
        entry = working.query_distances(classes, centroids, distances)
        distances = np.atleast_2d(sheet.record(entry))
        tied = sheet.apply(nearest, space.metric, distances)
        predicted = sheet.record(working.predictions_entry(classes, distances, tied))
        sheet.show(working.distances, classes, centroids, distances, predicted)
        sheet.announce(working.ties(classes, distances, tied, predicted))
    sheet.conclude(working.answer, classes, predicted)
    return present[predicted]


def means(points: Floats, labels: Ints) -> Floats:
    return sums(points, labels) / np.bincount(labels)[:, None]
