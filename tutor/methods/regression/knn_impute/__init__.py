"""Filling in missing values from the nearest rows."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="KNN imputation",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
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
