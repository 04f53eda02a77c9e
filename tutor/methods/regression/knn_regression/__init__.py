"""k-nearest neighbours, for numbers."""

from tutor.methods.classification.knn.problem import REGRESSION_KEYS, read_regression
from tutor.methods.classification.knn.solver import algorithm, solve
from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .slips import SLIPS

METHOD = Method(
    title="k-nearest neighbours regression",
    keys=REGRESSION_KEYS,
    read=read_regression,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: knn-regression
k: 2                      # how many neighbours are averaged
columns: [x, y, value]    # the value comes last
data:
  - [1, 2, 10]
  - [2, 4, 14]
  - [5, 1, 20]
  - [6, 5, 31]
query: [3, 3]             # the point whose value is wanted
weighting: none           # or inverse (1/d), or inverse-square (1/d^2)
""",
)
