"""k-nearest neighbours, for classes."""

from tutor.toolkit.method import Generator, Method

from .generate import draft, suits
from .problem import KEYS, read
from .slips import SLIPS
from .solver import algorithm, solve

METHOD = Method(
    title="k-nearest neighbours",
    keys=KEYS,
    read=read,
    solve=solve,
    algorithm=algorithm,
    slips=SLIPS,
    generator=Generator(draft, suits),
    starter="""\
method: knn
k: 3                      # how many neighbours vote
columns: [x, y, class]    # the class comes last
data:
  - [1, 2, A]
  - [2, 3, A]
  - [3, 1, A]
  - [6, 5, B]
  - [5, 6, B]
query: [4, 3]             # the point to classify; or hold rows out with `test`
weighting: none           # or inverse (1/d), or inverse-square (1/d^2)
""",
)
