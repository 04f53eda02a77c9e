"""Each class is summed up by its mean, and a query takes the class of the nearest mean."""

import numpy as np

from tutor.methods.holdout.trial import evaluate, scoring_lines
from tutor.methods.space.metrics import measure
from tutor.methods.space.nearest import nearest, sums
from tutor.methods.space.space import Space
from tutor.working.arrays import Floats, Ints
from tutor.working.sheet import Sheet
from tutor.working.ties import snap

from . import entries, layout
from .entries import Classes
from .problem import NearestCentroid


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
        centroids = snap(sheet.apply(means, space.points, classes.labels), space.tie_scale)
        centroids = sheet.record(entries.centroids(classes, centroids))
        sheet.show(layout.centroids, classes)
    with sheet.step("Distance to each centroid", line=2):
        distances = sheet.apply(measure, space.metric, space.queries, centroids)
        entry = entries.distances(classes, centroids, distances)
        distances = np.atleast_2d(sheet.record(entry))
        tied = sheet.apply(nearest, space.metric, distances)
        predicted = sheet.record(entries.predictions(classes, distances, tied))
        sheet.show(layout.distances, classes, centroids, distances, predicted)
        sheet.announce(layout.ties(classes, distances, tied, predicted))
    sheet.conclude(layout.answer, classes, predicted)
    return present[predicted]


def means(points: Floats, labels: Ints) -> Floats:
    return sums(points, labels) / np.bincount(labels)[:, None]
