"""Columns that a problem names, and columns of numbers that are categories."""

from dataclasses import replace
from typing import Any

import numpy as np

from tutor.problem.data import Data
from tutor.problem.given import Given
from tutor.problem.keys import Key
from tutor.problem.refusal import did_you_mean, listed, quoted
from tutor.problem.scalars import canonical

from .space import Space, rows_of


def feature_named(given: Given, key: Key[Any], name: str, data: Data) -> int:
    known = [canonical(feature) for feature in data.features]
    if canonical(name) not in known:
        fix = did_you_mean(name, data.features) or f"The features are {listed(data.features)}."
        raise given.refusal(key, f"there is no feature called {quoted(name)}.", fix)
    return known.index(canonical(name))


def as_categories(given: Given, key: Key[list[str]], space: Space) -> Space:
    """With a code for each value, in the columns that the key names, or in `all`."""
    data, names = space.data, given.get(key) or []
    every = range(len(data.features))
    columns = every if names == ["all"] else [feature_named(given, key, n, data) for n in names]
    points, categories = np.vstack([space.points, space.asked]), dict(data.categories)
    for at in set(columns) - set(categories):
        values, points[:, at] = np.unique(points[:, at], return_inverse=True)
        categories[at] = [f"{value:.15g}" for value in values]
    points, asked = points[: len(data)], points[len(data) :]
    data = replace(data, points=points, categories=categories)
    return space._replace(data=data, points=points, asked=asked, queries=asked, rows=rows_of(data))
