"""The nearest-centroid classifier."""

from tutor.methods.method import Method

from .problem import KEYS, read
from .solver import algorithm, solve

METHOD = Method(
    title="Nearest-centroid classifier",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    starter="""\
method: nearest-centroid
columns: [x, y, class]  # the class comes last
data:
  - [1, 2, A]
  - [3, 2, A]
  - [6, 5, B]
  - [8, 7, B]
query: [4, 5]           # the point to classify; or hold rows out with `test`
""",
)
