"""Filling in missing values from the nearest rows."""

from tutor.methods.method import Method

from .problem import KEYS, read
from .solver import algorithm, solve

METHOD = Method(
    title="KNN imputation",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    starter="""\
method: knn-impute
k: 2                  # how many neighbours fill each gap
data: |               # ? is a missing value
  age  height  weight
  20   170     62
  22   175     ?
  30   178     80
  41   160     58
""",
)
